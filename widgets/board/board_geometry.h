#pragma once

#include "core/grid/grid.h"
#include "widgets/art/art.h"

#include <QRectF>

#include <cmath>
#include <span>

namespace sandtable {

/// What is drawn over what.
enum class Layer : std::uint8_t { Terrain, Shade, Tiles, Lines, KnockedOut, Units, Marks, Effects };

constexpr qreal zOf(Layer layer)
{
    return static_cast<qreal>(layer);
}

inline QRectF rectOf(Tile tile)
{
    return QRect(tile.x * tilePixels, tile.y * tilePixels, tilePixels, tilePixels);
}

inline QPointF centreOf(Tile tile)
{
    return rectOf(tile).center();
}

inline Tile tileUnder(QPointF scenePoint)
{
    return {static_cast<int>(std::floor(scenePoint.x() / tilePixels)),
            static_cast<int>(std::floor(scenePoint.y() / tilePixels))};
}

inline std::vector<Tile> tilesOf(const Grid& grid, std::span<const Cell> cells)
{
    std::vector<Tile> tiles;
    tiles.reserve(cells.size());
    for (const Cell cell : cells)
        tiles.push_back(grid.tileAt(cell));
    return tiles;
}

} // namespace sandtable
