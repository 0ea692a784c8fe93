#include "widgets/battle/panels/clamped_label.h"

#include "widgets/common/controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTextLayout>
#include <QToolTip>

namespace sandtable {

ClampedLabel::ClampedLabel(const char* name, const char* role)
{
    setObjectName(name);
    setProperty("role", role);
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(1);
}

QStringList ClampedLabel::shownLines() const
{
    const QRect room = contentsRect();
    const int most = std::max(1, room.height() / fontMetrics().height());
    const QString whole = text().replace('\n', QChar::LineSeparator);
    QTextLayout layout(whole, font());
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(wrapping);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most; line = layout.createLine()) {
        line.setLineWidth(room.width());
        const QString part = whole.mid(line.textStart(), lines.size() + 1 < most ? line.textLength() : -1);
        lines << fontMetrics().elidedText(part.simplified(), Qt::ElideRight, room.width() + 1);
    }
    layout.endLayout();
    return lines;
}

void ClampedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(contentsRect(), Qt::AlignVCenter | Qt::TextDontClip, shownLines().join('\n'));
}

bool ClampedLabel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTooltip(text()), this);
    return true;
}

} // namespace sandtable
