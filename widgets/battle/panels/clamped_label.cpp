#include "widgets/battle/panels/clamped_label.h"

#include "widgets/common/clamped_text.h"
#include "widgets/common/controls.h"

#include <QHelpEvent>
#include <QPainter>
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
    return linesWithin(text(), font(), contentsRect().size());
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
