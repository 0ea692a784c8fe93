#include "widgets/project/project_row_painter.h"

#include "widgets/common/clamped_text.h"

#include <QFileInfo>
#include <QPainter>

namespace sandtable {
namespace {

constexpr QSize listPicture{54, 38};
constexpr int listIcon = 18;
constexpr int listGap = 8;
constexpr QMargins listMargins{8, 4, 6, 4};

void drawElided(QPainter& painter, const QRect& room, const QString& text, const QColor& color)
{
    painter.setPen(color);
    painter.drawText(room, Qt::AlignVCenter, painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
}

// Takes its room from the left.
void drawListIcon(QPainter& painter, QRect& room, int lineHeight, const QIcon& icon)
{
    icon.paint(&painter, {room.x(), room.y() + (lineHeight - listIcon) / 2, listIcon, listIcon});
    room.setLeft(room.left() + listIcon + listGap);
}

QIcon iconOf(const ProjectFile& file, const FileSummary& summary)
{
    if (file.kind == ProjectFile::Kind::Unreadable)
        return themedIcon(summary.remarkColor == &ThemeColors::bad ? "error" : "warning", summary.remarkColor);
    return themedIcon(file.kind == ProjectFile::Kind::Campaign ? "flag" : "book", &ThemeColors::accent);
}

QFont smaller(QFont font)
{
    font.setPixelSize(11);
    return font;
}

} // namespace

ProjectRowPainter::ProjectRowPainter(const ProjectRows& rows, QAbstractItemView& view)
    : QStyledItemDelegate(&view)
    , m_rows(rows)
    , m_thumbnails(listPicture)
{
    connect(&m_thumbnails, &Thumbnails::drawn, view.viewport(), qOverload<>(&QWidget::update));
}

QSize ProjectRowPainter::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const int line = option.fontMetrics.height();
    const ProjectFile* file = m_rows.fileAt(index);
    int height = line + 4;
    if (file != nullptr && file->kind == ProjectFile::Kind::Encounter)
        height = std::max(listPicture.height(), 2 * line);
    else if (file != nullptr)
        height = file->kind == ProjectFile::Kind::Unreadable ? 3 * line : 2 * line;
    return QSize(1, height).grownBy(listMargins);
}

void ProjectRowPainter::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const ThemeColors& colors = themeColors();
    const ProjectRow& row = m_rows.rowAt(index);
    QRect room = option.rect.marginsRemoved(listMargins);
    painter->save();
    painter->setFont(option.font);
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, colors.selection);
    else if (option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled))
        painter->fillRect(option.rect, colors.window);
    if (const ProjectFile* file = m_rows.fileAt(index)) {
        paintFile(*painter, room, *file);
    } else if (row.role == ProjectRow::Role::Heading) {
        painter->setFont(smaller(option.font));
        drawElided(*painter, room.translated(0, 4), row.key, colors.muted);
    } else if (row.role != ProjectRow::Role::File) {
        const char* icon = row.role == ProjectRow::Role::NewCampaign ? "flag" : "add";
        drawListIcon(*painter, room, room.height(), themedIcon(icon, &ThemeColors::accent));
        drawElided(*painter, room, row.key, colors.accent);
    }
    painter->restore();
}

void ProjectRowPainter::paintFile(QPainter& painter, QRect room, const ProjectFile& file) const
{
    const ThemeColors& colors = themeColors();
    const FileSummary summary = m_rows.summaryOf(file);
    const bool isUnreadable = file.kind == ProjectFile::Kind::Unreadable;
    const int line = room.height() / (isUnreadable ? 3 : 2);
    if (file.kind == ProjectFile::Kind::Encounter) {
        m_thumbnails.paint(painter, room.topLeft(), file.path, file.encounter, QFileInfo(file.path).path());
        room.setLeft(room.left() + listPicture.width() + listGap);
    } else {
        drawListIcon(painter, room, line, iconOf(file, summary));
    }
    drawElided(painter, {room.topLeft(), QSize(room.width(), line)}, summary.title, colors.text);
    room.setTop(room.top() + line);

    const QFont plain = painter.font();
    if (!summary.odds.isEmpty()) {
        QFont bold = plain;
        bold.setBold(true);
        painter.setFont(bold);
        drawElided(painter, room, summary.odds, summary.isRough ? colors.muted : colors.accent);
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(summary.odds + "  "));
    }
    if (summary.meetsBrief) {
        constexpr int mark = 12;
        const QIcon icon =
            *summary.meetsBrief ? themedIcon("check", &ThemeColors::good) : themedIcon("cross", &ThemeColors::bad);
        icon.paint(&painter, {room.x() - 3, room.y(), mark, room.height()});
        room.setLeft(room.left() + mark);
    }
    painter.setFont(smaller(plain));
    painter.setPen(colors.*summary.remarkColor);
    // A fault takes two lines, and the row's margins if need be.
    if (const QRect lines(room.x(), room.y() - (isUnreadable ? 0 : 3), room.width(),
                          2 * painter.fontMetrics().height());
        isUnreadable
        || (file.kind == ProjectFile::Kind::Encounter && summary.remarkColor == &ThemeColors::bad
            && summary.odds.isEmpty()))
        painter.drawText(lines, 0, linesWithin(summary.remark, painter.font(), lines.size()).join('\n'));
    else
        drawElided(painter, room, summary.remark, colors.*summary.remarkColor);
}

} // namespace sandtable
