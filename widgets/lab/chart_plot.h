#pragma once

#include "core/lab/findings/chart_reading.h"

#include <qcustomplot.h>

namespace sandtable {

/// A chart as a picture, which fits its labels and its key to its width.
class ChartPlot : public QCustomPlot {
public:
    explicit ChartPlot(Chart chart);

    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {minimumWidth(), heightForWidth(width())}; }
    QSize minimumSizeHint() const override { return {}; }

protected:
    const Chart& chart() const { return m_chart; }
    bool lies() const { return m_chart.kind == Chart::Kind::Bars; }
    /// In pixels: a bar, or a square round a point.
    QRectF boxOf(ChartPoint point) const;
    void outline(std::optional<ChartPoint> point);

    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QCPAxis* placeAxis() const { return lies() ? yAxis : xAxis; }
    QCPAxis* valueAxis() const { return lies() ? xAxis : yAxis; }
    /// The x and the y of a place and a value.
    QPointF coordsOf(double position, double value) const;
    QPointF pixelOf(double position, double value) const;

    void styleAxes();
    void addBars();
    void addIntervals(QCPBars& bars, const std::vector<ChartPoint>& points);
    void addLines();
    void addBand(const std::vector<ChartPoint>& points, QColor color);
    void addRule(QPointF from, QPointF to, const QPen& pen);
    void addExpected();
    void addTarget();
    void addPresent();
    void addToKey(QCPAbstractPlottable& drawn, const std::string& name);
    void placeKey();

    int keyColumnsFor(int width) const;
    void fitKey();
    void fitAxes();
    QSharedPointer<QCPAxisTicker> labelTicker() const;
    QString elided(const QString& text, int room) const;

    Chart m_chart;
    QFont m_font;
    std::vector<std::pair<QCPAbstractPlottable*, QString>> m_keyed;
    QCPItemRect* m_outline;
};

} // namespace sandtable
