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
};

/// Walls shelter what is behind them.
bool covers(const Grid& grid, const Area& area, Cell cell);
/// The open ones, by y and then x.
std::vector<Cell> cellsOf(const Grid& grid, const Area& area);

/// The step, of those that the grid allows, that points most nearly from one cell to the other. A tie goes across.
Tile headingOf(const Grid& grid, Cell from, Cell to);

} // namespace sandtable
