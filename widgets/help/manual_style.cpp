#include "widgets/help/manual_style.h"

#include "widgets/look/theme.h"

#include <QFontDatabase>
#include <QTextTable>

namespace sandtable {
namespace {

bool isCodeBlock(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void styleTable(QTextTable& table)
{
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(themeColors().border);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            // Qt joins an empty cell to the one before it.
            table.splitCell(row, column, 1, 1);
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setBorder(1);
            look.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBorderBrush(themeColors().border);
            if (row == 0)
                look.setBackground(themeColors().window);
            cell.setFormat(look);
        }
    }
}

void styleBlock(const QTextBlock& block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (isCodeBlock(block)) {
        format.setBackground(themeColors().window);
        format.setNonBreakableLines(false);
        format.setTopMargin(isCodeBlock(block.previous()) ? 0 : 8);
        format.setBottomMargin(isCodeBlock(block.next()) ? 0 : 10);
    } else if (format.headingLevel() > 0) {
        format.setTopMargin(block.position() == 0 ? 0 : 20);
        format.setBottomMargin(6);
    } else if (cursor.currentTable() != nullptr) {
        format.setTopMargin(0);
        format.setBottomMargin(0);
    } else {
        format.setTopMargin(3);
        format.setBottomMargin(block.textList() != nullptr ? 3 : 8);
    }
    cursor.setBlockFormat(format);
}

void styleWords(QTextDocument& page, const QTextBlock& block)
{
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat format = range.format;
        const bool isCode = isCodeBlock(block) || format.fontFixedPitch();
        if (isCode) {
            format.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "DejaVu Sans Mono"});
            format.setFontPointSize(QFontInfo(page.defaultFont()).pointSizeF() * 0.92);
            format.setBackground(themeColors().window);
        }
        if (format.isAnchor())
            format.setForeground(themeColors().accent);
        if (!isCode && !format.isAnchor())
            continue;
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
}

} // namespace

void styleManualPage(QTextDocument& page)
{
    QTextCursor whole(&page);
    whole.beginEditBlock();
    page.setDocumentMargin(16);
    page.setIndentWidth(24);
    for (QTextFrame* frame : page.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
        styleWords(page, block);
    }
    whole.endEditBlock();
}

} // namespace sandtable
