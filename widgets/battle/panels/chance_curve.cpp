#include "widgets/battle/panels/chance_curve.h"

#include "widgets/look/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable {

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
    // The largest comes last, and so lies on top.
    for (std::size_t number = review.swings.size(); number > 0; --number) {
        const Swing& swing = review.swings[number - 1];
        const QColor color = swing.change < 0 ? colors.bad : colors.good;
        const QLineF stretch(pointAt(swing.step), pointAt(swing.endStep));
        painter.setPen(QPen(color, 2.6, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(stretch);
        const QRectF badge(stretch.center() - QPointF(8, 8), QSizeF(16, 16));
        const qreal rounding = swing.cause == Swing::Cause::Luck ? 8 : 1;
        painter.setPen(QPen(colors.base, 1));
        painter.setBrush(color);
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
