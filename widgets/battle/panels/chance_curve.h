#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// The party's chances along the shown battle, with its swings and the cursor. A click or a drag seeks.
class ChanceCurve : public QWidget {
    Q_OBJECT

public:
    explicit ChanceCurve(Workspace& workspace);

    /// Where the curve is at a step. There must be a review.
    QPointF pointAt(std::size_t step) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF plot() const;
    QPointF place(std::size_t step, double chance) const;
    void drawScale(QPainter& painter) const;
    void drawCurve(QPainter& painter, const Review& review) const;
    void drawSwings(QPainter& painter, const Review& review) const;

    Workspace& m_workspace;
};

/// Between the curve's points it is on the line that joins them; past the last, at the last.
double chanceAt(const Review& review, std::size_t step);
/// In whole percent. An estimate is never shown as certain.
QString estimateText(double chance);

} // namespace sandtable
