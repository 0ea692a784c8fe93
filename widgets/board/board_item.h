#pragma once

#include "widgets/board/board_geometry.h"

#include <QGraphicsItem>

namespace sandtable {

/// Something drawn on tiles. Its BoardView keeps it supplied with their geometry.
class BoardItem : public QGraphicsItem {
public:
    const BoardGeometry& geometry() const { return m_geometry; }
    void setGeometry(const BoardGeometry& geometry)
    {
        if (geometry == m_geometry)
            return;
        prepareGeometryChange();
        m_geometry = geometry;
        reshape();
        update();
    }

protected:
    /// The geometry has changed.
    virtual void reshape() { }

private:
    BoardGeometry m_geometry;
};

} // namespace sandtable
