#pragma once

#include "widgets/models/workspace.h"

#include <QAbstractSlider>

namespace sandtable {

void paintBookmark(QPainter& painter, const QRectF& bounds);

/// The whole battle as a bar to drag along, marked wherever a unit is knocked out and at each bookmark.
class TimelineSlider : public QAbstractSlider {
    Q_OBJECT

public:
    struct Mark {
        int step = 0;
        UnitId unit{};
    };

    explicit TimelineSlider(Workspace& workspace);

    const std::vector<Mark>& marks() const { return m_marks; }
    QRectF markRect(const Mark& mark) const;
    QRectF bookmarkRect(std::size_t step) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void loadTimeline();
    QRectF groove() const;
    qreal xOf(int step) const;
    const Mark* markAt(QPointF point) const;
    const Bookmarks::value_type* bookmarkAt(QPointF point) const;

    Workspace& m_workspace;
    std::vector<Mark> m_marks;
};

} // namespace sandtable
