#include "widgets/campaign/curve_chart.h"

#include "core/base/percent.h"
#include "core/lab/findings/campaign_findings.h"
#include "core/lab/findings/tally_text.h"
#include "widgets/campaign/player_looks.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable {
namespace {

// In pixels: columns narrower than these have no room for a title, and for a figure or a mark.
constexpr double titledColumn = 52;
constexpr double figuredColumn = 30;
constexpr double markedColumn = 10;

QColor seeThrough(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

QColor healthBarColor()
{
    return seeThrough(themeColors().muted, 0.22F);
}

QPen freshPen(const QColor& color)
{
    return {color, 1.5, Qt::DashLine};
}

// The first takes as many whole words as fit.
QString inTwoLines(const QString& text, const QFontMetrics& metrics, int width)
{
    qsizetype cut = text.size();
    while (cut > 0 && metrics.horizontalAdvance(text.left(cut)) > width)
        cut = text.lastIndexOf(' ', cut - 1);
    if (cut <= 0)
        return metrics.elidedText(text, Qt::ElideRight, width);
    return text.left(cut) + '\n' + metrics.elidedText(text.mid(cut + 1), Qt::ElideRight, width);
}

} // namespace

CurveChart::CurveChart(const CampaignDocument& document, const CampaignOdds& odds)
    : m_document(document)
    , m_odds(odds)
{
    setObjectName("campaignChart");
    setAccessibleName(tr("The difficulty curve"));
    setMinimumSize(260, 170);
    connect(&odds, &CampaignOdds::changed, this, qOverload<>(&QWidget::update));
}

void CurveChart::setCurrentStage(std::optional<std::size_t> stage)
{
    m_current = stage;
    update();
}

bool CurveChart::hasRoomForTitles() const
{
    return (width() - 60) >= titledColumn * static_cast<double>(stageCount());
}

QRectF CurveChart::plot() const
{
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("100%") + 14, 2 * line + 16, -12,
                                   -((hasRoomForTitles() ? 2 : 1) * line + 10));
}

QRectF CurveChart::columnOf(std::size_t stage) const
{
    const QRectF all = plot();
    const double each = all.width() / static_cast<double>(std::max<std::size_t>(1, stageCount()));
    return {all.left() + each * static_cast<double>(stage), all.top(), each, all.height()};
}

QPointF CurveChart::pointOf(std::size_t stage, double share) const
{
    const QRectF column = columnOf(stage);
    return {column.center().x(), column.bottom() - share * column.height()};
}

std::optional<std::size_t> CurveChart::stageAt(QPointF point) const
{
    const double place = (point.x() - plot().left()) / columnOf(0).width();
    return place >= 0 && place < static_cast<double>(stageCount()) ? std::optional(static_cast<std::size_t>(place))
                                                                   : std::nullopt;
}

QString CurveChart::tooltipOf(std::size_t stage) const
{
    QStringList lines{m_odds.titleOf(stage)};
    for (const CampaignOdds::Player player : m_odds.players())
        if (const Curve* curve = m_odds.curveOf(player)) {
            const std::optional<Rate> odds = curve->stages[stage].odds();
            lines << tr("%1: %2").arg(captionOf(player), odds ? toQt(toText(*odds)) : tr("never gets here"));
        }
    const Curve* picked = m_odds.curveOf(m_odds.pick());
    if (picked != nullptr && picked->stages[stage].odds()) {
        const StageFigures& figures = picked->stages[stage];
        lines << QString()
              << tr("With %1, %L2 of %L3 runs get here, with %4 of their health and %5 fallen. A fresh party wins %6.")
                     .arg(captionOf(picked->player))
                     .arg(figures.tally.runs)
                     .arg(picked->runs)
                     .arg(toQt(percentText(figures.meanHealthOnArrival().value(), 0)),
                          QString::number(figures.meanFallenOnArrival().value(), 'f', 1),
                          toQt(percentText(figures.freshOdds().rate)));
    }
    return lines.join('\n');
}

bool CurveChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<std::size_t> stage = stageAt(help->pos());
    QToolTip::showText(help->globalPos(), stage ? plainTooltip(tooltipOf(*stage)) : QString(), this);
    return true;
}

void CurveChart::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<std::size_t> stage = stageAt(event->position()))
        emit stageClicked(*stage);
}

void CurveChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const std::optional<std::size_t> stage = stageAt(event->position()))
        emit stageDoubleClicked(*stage);
}

void CurveChart::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(themeColors().base);
    painter.drawRoundedRect(rect(), 8, 8);
    if (m_current && *m_current < stageCount())
        painter.fillRect(columnOf(*m_current), seeThrough(themeColors().muted, 0.08F));
    drawKey(painter);
    drawAxes(painter);
    drawRests(painter);
    const auto fadeIfStale = [&](CampaignOdds::Player player) {
        painter.setOpacity(m_odds.isStale(player) ? 0.35 : 1);
    };
    const Curve* picked = m_odds.curveOf(m_odds.pick());
    fadeIfStale(m_odds.pick());
    if (picked != nullptr) {
        drawSpikes(painter, *picked);
        if (m_document.campaign().carry.isAnything())
            drawToll(painter, *picked);
    }
    for (const CampaignOdds::Player player : m_odds.players()) {
        fadeIfStale(player);
        if (const Curve* curve = m_odds.curveOf(player); curve != nullptr && curve != picked)
            drawCurve(painter, *curve, false);
    }
    fadeIfStale(m_odds.pick());
    if (picked != nullptr) {
        drawCurve(painter, *picked, true);
        drawFigures(painter, *picked);
    }
}

void CurveChart::drawKey(QPainter& painter) const
{
    constexpr double sampleWidth = 16;
    const QColor color = colorOf(m_odds.pick());
    const double middle = 6 + fontMetrics().height() / 2.0;
    double left = 12;
    const auto add = [&](const QPen& sample, const QString& text) {
        painter.setPen(sample);
        painter.drawLine(QPointF(left, middle), QPointF(left + sampleWidth, middle));
        painter.setPen(themeColors().muted);
        painter.drawText(QRectF(left + sampleWidth + 5, 0, width(), 2 * middle), Qt::AlignVCenter, text);
        left += sampleWidth + 17 + fontMetrics().horizontalAdvance(text);
    };
    const bool isWide = width() > 36 * fontMetrics().height();
    add(QPen(color, 3), isWide ? tr("Wins, of the runs that get there") : tr("Wins"));
    if (!m_document.campaign().carry.isAnything())
        return;
    add(freshPen(color), isWide ? tr("If the party came fresh") : tr("If fresh"));
    add(QPen(healthBarColor(), 10, Qt::SolidLine, Qt::FlatCap), tr("Health on arrival"));
}

void CurveChart::drawAxes(QPainter& painter) const
{
    const ThemeColors& colors = themeColors();
    const QRectF all = plot();
    const int line = fontMetrics().height();
    for (int percent = 0; percent <= 100; percent += all.height() > 8 * line ? 25 : 50) {
        const double y = std::round(pointOf(0, percent / 100.0).y()) + 0.5;
        painter.setPen(seeThrough(colors.border, percent == 0 ? 1 : 0.5F));
        painter.drawLine(QPointF(all.left(), y), QPointF(all.right(), y));
        painter.setPen(colors.muted);
        painter.drawText(QRectF(0, y - line, all.left() - 6, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                         tr("%1%").arg(percent));
    }
    const auto every = static_cast<std::size_t>(std::ceil(figuredColumn / columnOf(0).width()));
    for (std::size_t stage = 0; stage < stageCount(); stage += every) {
        const QRectF column = columnOf(stage);
        const QString text = hasRoomForTitles()
            ? inTwoLines(m_odds.titleOf(stage).simplified(), fontMetrics(), static_cast<int>(column.width()) - 4)
            : QString::number(stage + 1);
        painter.setPen(stage == m_current ? colors.text : colors.muted);
        painter.drawText(QRectF(column.left(), all.bottom() + 5, column.width(), 2 * line),
                         Qt::AlignHCenter | Qt::AlignTop | Qt::TextDontClip, text);
    }
}

void CurveChart::drawRests(QPainter& painter) const
{
    const Campaign& campaign = m_document.campaign();
    for (std::size_t stage = 0; stage + 1 < stageCount() && campaign.carry.isAnything(); ++stage) {
        if (campaign.stages[stage].rest == Rest())
            continue;
        const QRectF column = columnOf(stage);
        const QRectF label(column.right(), column.bottom() - fontMetrics().height() - 2, 0, fontMetrics().height());
        const bool isNamed = column.width() >= titledColumn;
        painter.setPen(QPen(themeColors().muted, 1, Qt::DotLine));
        // Between narrow columns, whole lines would hide the curves.
        painter.drawLine(isNamed ? column.topRight() : column.bottomRight(), label.topLeft());
        if (isNamed)
            painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, tr("rest"));
    }
}

void CurveChart::drawSpikes(QPainter& painter, const Curve& curve) const
{
    const int line = fontMetrics().height();
    for (const Spike& spike : spikesOf(curve)) {
        const QRectF column = columnOf(spike.stage).adjusted(0, -line - 4, 0, 0);
        painter.fillRect(column, seeThrough(themeColors().bad, 0.13F));
        painter.setPen(themeColors().bad);
        painter.drawText(QRectF(column.topLeft(), QSizeF(column.width(), line + 2)), Qt::AlignCenter | Qt::TextDontClip,
                         column.width() >= titledColumn ? tr("Spike") : QString("!"));
    }
}

// What earlier battles have cost.
void CurveChart::drawToll(QPainter& painter, const Curve& curve) const
{
    const double half = std::min(18.0, columnOf(0).width() / 5);
    QPolygonF fresh;
    for (std::size_t stage = 0; stage < curve.stages.size(); ++stage) {
        fresh << pointOf(stage, curve.stages[stage].freshOdds().rate);
        if (const std::optional<double> health = curve.stages[stage].meanHealthOnArrival())
            painter.fillRect(QRectF(pointOf(stage, *health) - QPointF(half, 0), pointOf(stage, 0) + QPointF(half, 0)),
                             healthBarColor());
    }
    painter.setPen(freshPen(colorOf(curve.player)));
    painter.drawPolyline(fresh);
}

void CurveChart::drawCurve(QPainter& painter, const Curve& curve, bool isPicked) const
{
    const QColor color = colorOf(curve.player);
    QPolygonF points;
    QPolygonF band;
    for (std::size_t stage = 0; stage < curve.stages.size(); ++stage)
        if (const std::optional<Rate> odds = curve.stages[stage].odds()) {
            points << pointOf(stage, odds->rate);
            band.append(pointOf(stage, odds->high));
            band.prepend(pointOf(stage, odds->low));
        }
    painter.setPen(Qt::NoPen);
    painter.setBrush(seeThrough(color, 0.18F));
    if (isPicked)
        painter.drawPolygon(band);
    painter.setPen(
        QPen(seeThrough(color, isPicked ? 1 : 0.7F), isPicked ? 3 : 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    for (const QPointF& point : columnOf(0).width() >= markedColumn ? points : QPolygonF())
        painter.fillPath(markOf(curve.player, point, isPicked ? 5 : 3.2), color);
    painter.setPen(QPen(themeColors().bad, 1.5));
    painter.setBrush(Qt::NoBrush);
    for (const Spike& spike : spikesOf(curve))
        painter.drawEllipse(points[static_cast<qsizetype>(spike.stage)], isPicked ? 9 : 7, isPicked ? 9 : 7);
}

void CurveChart::drawFigures(QPainter& painter, const Curve& curve) const
{
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    for (std::size_t stage = 0; stage < curve.stages.size() && columnOf(0).width() >= figuredColumn; ++stage) {
        const std::optional<Rate> odds = curve.stages[stage].odds();
        if (!odds)
            break;
        const QString text = toQt(percentText(odds->rate, 0));
        QRectF label(0, 0, painter.fontMetrics().horizontalAdvance(text) + 8, painter.fontMetrics().height());
        const QPointF point = pointOf(stage, odds->rate);
        const QPointF away(0, 11 + label.height() / 2);
        label.moveCenter(point.y() + 2 * away.y() < plot().bottom() ? point + away : point - away);
        painter.setPen(Qt::NoPen);
        painter.setBrush(seeThrough(themeColors().base, 0.85F));
        painter.drawRoundedRect(label, 4, 4);
        painter.setPen(themeColors().text);
        painter.drawText(label, Qt::AlignCenter, text);
    }
}

} // namespace sandtable
