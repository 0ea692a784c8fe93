#include "widgets/battle/panels/timeline_slider.h"

#include "core/wording/bookmark_text.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable {

void paintBookmark(QPainter& painter, const QRectF& bounds)
{
    const QPointF notch(bounds.center().x(), bounds.bottom() - bounds.width() / 2);
    QPainterPath ribbon;
    ribbon.addPolygon(QList{bounds.topLeft(), bounds.topRight(), bounds.bottomRight(), notch, bounds.bottomLeft()});
    painter.fillPath(ribbon, themeColors().good);
}

TimelineSlider::TimelineSlider(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(80, 30);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace.playback, &Playback::timelineChanged, this, &TimelineSlider::loadTimeline);
    connect(&workspace.playback, &Playback::moved, this, [this] {
        const QSignalBlocker blocker(this);
        setValue(static_cast<int>(m_workspace.playback.step()));
    });
    connect(&workspace.branches, &Branches::bookmarksChanged, this, qOverload<>(&QWidget::update));
    connect(this, &QAbstractSlider::valueChanged, this,
            [this](int step) { m_workspace.playback.seek(static_cast<std::size_t>(step)); });
}

void TimelineSlider::loadTimeline()
{
    const TimelinePtr& timeline = m_workspace.playback.timeline();
    const QSignalBlocker blocker(this);
    setRange(0, timeline ? static_cast<int>(timeline->lastStep()) : 0);
    m_marks.clear();
    for (std::size_t index = 0; timeline && index < timeline->events().size(); ++index)
        if (const auto* fall = std::get_if<KnockedOut>(&timeline->events()[index].what))
            m_marks.push_back({static_cast<int>(timeline->stepOfEvent(index)), fall->unit});
    update();
}

QRectF TimelineSlider::groove() const
{
    return {8, 14, width() - 16.0, 5};
}

qreal TimelineSlider::xOf(int step) const
{
    return groove().left() + groove().width() * step / std::max(1, maximum());
}

QRectF TimelineSlider::markRect(const Mark& mark) const
{
    return {xOf(mark.step) - 4.5, 1, 9, 9};
}

const TimelineSlider::Mark* TimelineSlider::markAt(QPointF point) const
{
    for (const Mark& mark : m_marks)
        if (markRect(mark).adjusted(-1, -3, 1, 2).contains(point))
            return &mark;
    return nullptr;
}

QRectF TimelineSlider::bookmarkRect(std::size_t step) const
{
    return {xOf(static_cast<int>(step)) - 3.5, groove().bottom() + 1, 7, 10};
}

const Bookmarks::value_type* TimelineSlider::bookmarkAt(QPointF point) const
{
    for (const auto& bookmark : m_workspace.branches.current().bookmarks)
        if (bookmarkRect(bookmark.first).adjusted(-2, 0, 2, 2).contains(point))
            return &bookmark;
    return nullptr;
}

bool TimelineSlider::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractSlider::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Mark* mark = markAt(help->pos());
    QString text = mark != nullptr
        ? tr("%1 is knocked out").arg(m_workspace.viewpoint.nameOf(m_workspace.playback.battle()->world(), mark->unit))
        : tr("Drag to seek. Each mark above is a knock-out, and each below a bookmark.");
    if (const auto* bookmark = bookmarkAt(help->pos()))
        text = toQt(bookmarkText(*m_workspace.playback.timeline(), bookmark->first, bookmark->second));
    QToolTip::showText(help->globalPos(), plainTooltip(text), this);
    return true;
}

void TimelineSlider::paintEvent(QPaintEvent* /*event*/)
{
    const ThemeColors& colors = themeColors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    QRectF bar = groove();
    painter.setBrush(colors.border);
    painter.drawRoundedRect(bar, 2.5, 2.5);
    bar.setRight(xOf(value()));
    painter.setBrush(colors.accent);
    painter.drawRoundedRect(bar, 2.5, 2.5);
    for (const Mark& mark : m_marks) {
        const SideStyle& side = m_workspace.battleArt()[indexOf(mark.unit)].side;
        painter.fillPath(side.outline(markRect(mark)), side.color);
        painter.fillRect(QRectF(xOf(mark.step) - 0.75, 9, 1.5, 10), side.color);
    }
    for (const auto& bookmark : m_workspace.branches.current().bookmarks)
        paintBookmark(painter, bookmarkRect(bookmark.first));
    painter.setPen(QPen(hasFocus() ? colors.text : colors.window, 1.5));
    painter.drawEllipse(QPointF(bar.right(), bar.center().y()), 6.5, 6.5);
}

void TimelineSlider::mousePressEvent(QMouseEvent* event)
{
    m_workspace.playback.pause();
    if (const Mark* mark = markAt(event->position()))
        setValue(mark->step);
    else if (const auto* bookmark = bookmarkAt(event->position()))
        setValue(static_cast<int>(bookmark->first));
    else
        mouseMoveEvent(event);
}

void TimelineSlider::mouseMoveEvent(QMouseEvent* event)
{
    setValue(qRound((event->position().x() - groove().left()) / groove().width() * maximum()));
}

} // namespace sandtable
