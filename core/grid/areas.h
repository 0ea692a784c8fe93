#pragma once

#include "core/grid/grid.h"

namespace sandtable {

SANDTABLE_ENUM(AreaShape, Circle, Line, Cone)

/// A circle lies round its aim. A line and a cone, which is a quarter turn wide, begin beside `from` and point at it.
struct Area {
    AreaShape shape = AreaShape::Circle;
    Cell from{};
    Cell aim{};
    /// A circle's radius, or the length of the others.
    int size = 0;
    /// For a circle round a large unit: the side of the square, from `aim`, that it spreads from.
    int aimSize = 1;
};

/// Walls, doors and hills shelter what is behind them.
bool covers(const Grid& grid, const Area& area, Cell cell);
/// Any of its cells.
bool covers(const Grid& grid, const Area& area, Footprint print);
/// The open ones, by y and then x.
std::vector<Cell> cellsOf(const Grid& grid, const Area& area);

/// The step, of those that the grid allows, that points most nearly from the middle of one to that of the other.
inline Tile stepBetween(const Grid& grid, Footprint from, Footprint to)
{
    return grid.lattice().stepAlong(grid.wayBetween(from, to), grid.hasDiagonals());
}

} // namespace sandtable
