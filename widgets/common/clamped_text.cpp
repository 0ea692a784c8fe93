#include "widgets/common/clamped_text.h"

#include <QFontMetrics>
#include <QTextLayout>

namespace sandtable {

QStringList linesWithin(const QString& text, const QFont& font, QSize room)
{
    const QFontMetrics metrics(font);
    const int most = std::max(1, room.height() / metrics.height());
    const QString whole = QString(text).replace('\n', QChar::LineSeparator);
    QTextLayout layout(whole, font);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most; line = layout.createLine()) {
        line.setLineWidth(room.width());
        const QString part = whole.mid(line.textStart(), lines.size() + 1 < most ? line.textLength() : -1);
        lines << metrics.elidedText(part.simplified(), Qt::ElideRight, room.width() + 1);
    }
    layout.endLayout();
    return lines;
}

} // namespace sandtable
