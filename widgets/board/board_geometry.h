#pragma once

#include "core/grid/grid.h"
#include "core/grid/shapes.h"
#include "widgets/art/art.h"

#include <QLineF>
#include <QPainterPath>
#include <QPolygonF>
#include <QRectF>

#include <span>

namespace sandtable {

/// What is drawn over what.
enum class Layer : std::uint8_t { Terrain, Shade, Tiles, Edges, Lines, KnockedOut, Units, Marks, Effects };

constexpr qreal zOf(Layer layer)
{
    return static_cast<qreal>(layer);
}

/// Device pixels to one of art, below which a map is drawn in plain colours.
inline constexpr qreal smallestArtScale = 0.5;

/// Where tiles lie in a board's scene. The window knows their shapes here and nowhere else.
///
/// A `size` is that of a footprint, whose top left is the tile. A `side` is a place in the lattice's sides.
class BoardGeometry {
public:
    explicit BoardGeometry(Lattice lattice = Lattice())
        : m_lattice(lattice)
    {
    }

    Lattice lattice() const { return m_lattice; }
    bool isHex() const { return m_lattice.isHex(); }
    std::size_t sideCount() const { return m_lattice.sides().size(); }
    Tile beside(Tile tile, std::size_t side) const { return m_lattice.moved(tile, m_lattice.sides()[side]); }
    /// From one column to the next, and from one row to the next.
    QSize pitch() const;
    /// Of the box round one tile.
    QSize tileSize() const;
    /// Between the centres of two tiles that share a side.
    qreal stepLength() const;

    QPointF centreOf(Tile tile, int size = 1) const { return rectOf(tile, size).center(); }
    QPointF centreOf(Point point) const;
    /// Those of hexes overlap.
    QRectF rectOf(Tile tile, int size = 1) const;
    QRectF rectOf(Region region) const;
    QRectF boundsOf(const TileMap& map) const;
    /// The top left of the square in which a unit is drawn there.
    QPointF cornerOf(Tile tile) const;
    QPointF cornerOf(Point point) const;
    /// Clockwise, and drawn in by `inset` from each side.
    QPolygonF outlineOf(Tile tile, int size = 1, qreal inset = 0) const;
    /// Of so many hexes from that one on, down a shifted column or along a shifted row.
    QPolygonF outlineOfRun(Tile first, int count) const;
    /// The sides that lead out of the region.
    QPainterPath outlineOf(Region region) const;

    /// Clockwise round the tile.
    QLineF segmentOf(Tile tile, std::size_t side, int size = 1) const;
    /// Null for tiles that share no side.
    QLineF segmentOf(Edge edge) const;
    /// Of length 1, for one of the lattice's steps or a heading.
    QPointF directionOf(Tile heading) const;
    /// Where a line from the middle along that heading leaves the footprint, or for a corner nearly does.
    QPointF rimTowards(Tile tile, Tile heading, int size = 1) const;

    Tile tileUnder(QPointF point) const;
    /// The nearest side of the tile under the point.
    Edge edgeNear(QPointF point) const;
    /// Every tile that touches the rectangle, and on hexes a few more. It may reach off the map.
    Region tilesIn(const QRectF& rect) const;

    bool operator==(const BoardGeometry&) const = default;

private:
    Lattice m_lattice;
};

/// Calls `visit(tile)` for each that is in both, by y and then x.
template <typename Visit>
void forEachTileIn(Region region, const QRect& extent, Visit visit)
{
    for (int y = std::max(region.first.y, extent.top()); y <= std::min(region.last.y, extent.bottom()); ++y)
        for (int x = std::max(region.first.x, extent.left()); x <= std::min(region.last.x, extent.right()); ++x)
            visit(Tile{x, y});
}

/// The tiles of a footprint.
inline Region regionOf(Tile tile, int size)
{
    return {tile, tile + Tile{size - 1, size - 1}};
}

inline Region regionOf(const QRect& tiles)
{
    return {{tiles.left(), tiles.top()}, {tiles.right(), tiles.bottom()}};
}

inline QRect extentOf(const TileMap& map)
{
    return {0, 0, map.width(), map.height()};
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
