#pragma once

#include "core/grid/lattice.h"
#include "core/grid/tile_map.h"

#include <utility>
#include <vector>

namespace sandtable {

/// A place or a size on a picture of the board, with y downwards.
struct PlaneVector {
    double x = 0;
    double y = 0;

    auto operator<=>(const PlaneVector&) const = default;
};

constexpr PlaneVector operator+(PlaneVector one, PlaneVector other)
{
    return {one.x + other.x, one.y + other.y};
}

constexpr PlaneVector operator-(PlaneVector one, PlaneVector other)
{
    return {one.x - other.x, one.y - other.y};
}

constexpr PlaneVector operator*(PlaneVector vector, double factor)
{
    return {vector.x * factor, vector.y * factor};
}

/// A lattice laid out on a plane. The box round tile 0,0 has its corner at the origin, unless that tile is shifted.
class Tiling {
public:
    /// `box` is the size of a tile. `side` is the length of a hex's two sides that lie along its box.
    Tiling(Lattice lattice, PlaneVector box, double side);
    /// Squares or regular hexagons, with 1 from a centre to the next.
    static Tiling regular(Lattice lattice);

    Lattice lattice() const { return m_lattice; }
    PlaneVector box() const { return m_box; }
    /// From one column to the next, and from one row to the next.
    PlaneVector pitch() const;
    /// From the origin to the far corner of a map.
    PlaneVector extentOf(int columns, int rows) const;

    PlaneVector centreOf(Tile tile) const;
    /// Clockwise.
    std::vector<PlaneVector> cornersOf(Tile tile) const;
    /// The two corners that its tiles share. They must share a side.
    std::pair<PlaneVector, PlaneVector> endsOf(Edge edge) const;
    /// The tile whose outline holds the point, or one some millions of tiles away for a point that is farther still.
    Tile tileAt(PlaneVector point) const;

private:
    /// 0 at the tile's centre, and 1 on its outline.
    double remotenessOf(PlaneVector point, Tile hex) const;

    Lattice m_lattice;
    PlaneVector m_box;
    double m_side;
};

} // namespace sandtable
