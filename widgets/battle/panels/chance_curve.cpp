#include "widgets/battle/panels/chance_curve.h"

#include "widgets/look/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable {
namespace {

constexpr qreal badgeSide = 16;

// As near that point as it can be without covering another: first above or below, which keeps it at its moment.
QRectF badgeNear(QPointF centre, std::span<const QRectF> others, const QRectF& bounds)
{
    const QRectF wanted(centre - QPointF(badgeSide, badgeSide) / 2, QSizeF(badgeSide, badgeSide));
    for (const int across : {0, 1, -1, 2, -2}) {
        for (const int down : {0, 1, -1}) {
            const QRectF badge = wanted.translated(across * (badgeSide + 1), down * (badgeSide + 1));
            if (bounds.contains(badge)
                && std::ranges::none_of(others, [&](const QRectF& other) { return other.intersects(badge); }))
                return badge;
        }
    }
    return wanted;
}

} // namespace

double chanceAt(const Review& review, std::size_t step)
{
    const auto after = std::ranges::lower_bound(review.curve, step, {}, &ChancePoint::step);
    if (after == review.curve.end())
        return review.curve.back().chance;
    if (after == review.curve.begin())
        return after->chance;
    const ChancePoint& before = *std::prev(after);
    return std::lerp(before.chance, after->chance,
                     static_cast<double>(step - before.step) / static_cast<double>(after->step - before.step));
}

QString estimateText(double chance)
{
    const int percent = qRound(chance * 100);
    return percent < 1 ? "<1%" : (percent > 99 ? ">99%" : QString("%1%").arg(percent));
}

ChanceCurve::ChanceCurve(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("chanceCurve");
    setAccessibleName(tr("The party's chances"));
    setToolTip(tr("The party's chance to win, were the AI to play on from each moment. Click to go there.\n"
                  "A circle is a swing by luck, a square one by a choice, and a triangle a costly choice of yours."));
    setMinimumSize(160, 48);
    setCursor(Qt::PointingHandCursor);
    connect(&workspace.hindsight, &Hindsight::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace.playback, &Playback::moved, this, qOverload<>(&QWidget::update));
}

QRectF ChanceCurve::plot() const
{
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("100%") + 14, 12, -14, -12);
}

QPointF ChanceCurve::place(std::size_t step, double chance) const
{
    const auto steps = static_cast<double>(std::max<std::size_t>(1, m_workspace.playback.timeline()->lastStep()));
    const QRectF area = plot();
    return {area.left() + area.width() * static_cast<double>(step) / steps, area.bottom() - area.height() * chance};
}

QPointF ChanceCurve::pointAt(std::size_t step) const
{
    return place(step, chanceAt(*m_workspace.hindsight.review(), step));
}

void ChanceCurve::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), themeColors().base);
    drawScale(painter);
    if (!m_workspace.playback.timeline())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const std::size_t cursor = m_workspace.playback.step();
    painter.setPen(QPen(themeColors().text, 1));
    painter.drawLine(place(cursor, 0) + QPointF(0, 6), place(cursor, 1) - QPointF(0, 6));
    if (const Review* review = m_workspace.hindsight.review(); review != nullptr && !review->curve.empty()) {
        drawCurve(painter, *review);
        drawSwings(painter, *review);
    }
}

void ChanceCurve::drawScale(QPainter& painter) const
{
    const QRectF area = plot();
    for (const int percent : {0, 50, 100}) {
        const qreal y = std::round(area.bottom() - area.height() * percent / 100);
        painter.setPen(QPen(themeColors().border, 1, percent == 50 ? Qt::DashLine : Qt::SolidLine));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(themeColors().muted);
        if (percent != 50 || area.height() > 3 * fontMetrics().height())
            painter.drawText(QRectF(0, y - 10, area.left() - 8, 20), Qt::AlignRight | Qt::AlignVCenter,
                             tr("%1%").arg(percent));
    }
}

void ChanceCurve::drawCurve(QPainter& painter, const Review& review) const
{
    QPolygonF line;
    for (const ChancePoint& point : review.curve)
        line << place(point.step, point.chance);
    QColor wash = themeColors().accent;
    wash.setAlpha(40);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash);
    painter.drawPolygon(QPolygonF(line) << place(review.curve.back().step, 0) << place(review.curve.front().step, 0));
    painter.setPen(QPen(themeColors().accent, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
}

void ChanceCurve::drawSwings(QPainter& painter, const Review& review) const
{
    const ThemeColors& colors = themeColors();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.bad);
    for (const Misstep& misstep : review.missteps) {
        const QPointF tip = place(misstep.step, 0) + QPointF(0, 1);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-5, 9), tip + QPointF(5, 9)}));
    }
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(11);
    painter.setFont(font);
    const auto colorOf = [&](const Swing& swing) { return swing.change < 0 ? colors.bad : colors.good; };
    std::vector<QRectF> badges;
    for (const Swing& swing : review.swings) {
        const QLineF stretch(pointAt(swing.step), pointAt(swing.endStep));
        badges.push_back(badgeNear(stretch.center(), badges, rect()));
        painter.setPen(QPen(colorOf(swing), 2.6, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(stretch);
        painter.setPen(QPen(colorOf(swing), 1));
        painter.drawLine(stretch.center(), badges.back().center());
    }
    painter.setPen(QPen(colors.base, 1));
    for (std::size_t number = 0; const Swing& swing : review.swings) {
        const QRectF& badge = badges[number++];
        const qreal rounding = swing.cause == Swing::Cause::Luck ? badgeSide / 2 : 1;
        painter.setBrush(colorOf(swing));
        painter.drawRoundedRect(badge, rounding, rounding);
        painter.drawText(badge, Qt::AlignCenter, QString::number(number));
    }
}

void ChanceCurve::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void ChanceCurve::mouseMoveEvent(QMouseEvent* event)
{
    const TimelinePtr& timeline = m_workspace.playback.timeline();
    if (!timeline || !event->buttons().testFlag(Qt::LeftButton))
        return;
    const double share = std::clamp((event->position().x() - plot().left()) / plot().width(), 0.0, 1.0);
    m_workspace.playback.seek(static_cast<std::size_t>(std::lround(share * static_cast<double>(timeline->lastStep()))));
}

} // namespace sandtable
