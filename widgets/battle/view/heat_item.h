#pragma once

#include "widgets/board/board_geometry.h"
#include "widgets/models/studies/lab.h"

#include <QGraphicsPixmapItem>

namespace sandtable {

/// The heat map that the lab shows, one pixel to a tile.
class HeatItem : public QGraphicsPixmapItem {
public:
    HeatItem();

    void follow(const Lab& lab);
};

} // namespace sandtable
