#pragma once

#include "widgets/models/campaign/campaign_odds.h"

#include <QWidget>

namespace sandtable {

/// Each player's odds at each stage, with the picked player's interval, spikes, fresh odds and health on arrival.
class CurveChart : public QWidget {
    Q_OBJECT

public:
    CurveChart(const CampaignDocument& document, const CampaignOdds& odds);

    void setCurrentStage(std::optional<std::size_t> stage);
    /// The stage's column, from 100% down to 0.
    QRectF columnOf(std::size_t stage) const;

signals:
    void stageClicked(std::size_t stage);
    void stageDoubleClicked(std::size_t stage);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    std::size_t stageCount() const { return m_document.campaign().stages.size(); }
    bool hasRoomForTitles() const;
    QRectF plot() const;
    QPointF pointOf(std::size_t stage, double share) const;
    std::optional<std::size_t> stageAt(QPointF point) const;
    QString tooltipOf(std::size_t stage) const;
    void drawKey(QPainter& painter) const;
    void drawAxes(QPainter& painter) const;
    void drawRests(QPainter& painter) const;
    void drawSpikes(QPainter& painter, const Curve& curve) const;
    void drawToll(QPainter& painter, const Curve& curve) const;
    void drawCurve(QPainter& painter, const Curve& curve, bool isPicked) const;
    void drawFigures(QPainter& painter, const Curve& curve) const;

    const CampaignDocument& m_document;
    const CampaignOdds& m_odds;
    std::optional<std::size_t> m_current;
};

} // namespace sandtable
