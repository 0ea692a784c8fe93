#pragma once

#include "widgets/board/tile_pixels.h"

#include <QHash>

namespace sandtable {

/// Shades a tile by its level, with a cliff where it drops and a shadow where its neighbour rises.
class HeightArt {
public:
    /// True if every tile now looks different, as when the map has a new highest level.
    bool fitTo(const TileMap& map, const BoardGeometry& geometry);
    /// To lay over the ground. It is clear on a flat map.
    QRgb tintOf(int level) const;
    void paint(QPainter& painter, const TileMap& map, Tile tile);

private:
    /// By side: how far the tile is above its neighbour, from -2 to 2.
    using Drops = std::array<int, 6>;

    QRgb slopeAt(const TilePixel& pixel, const Drops& drops) const;

    BoardGeometry m_geometry;
    /// The level that is lightest; 0 on a flat map.
    int m_top = 0;
    QHash<int, QImage> m_tints;
    QHash<int, QImage> m_slopes;
};

} // namespace sandtable
