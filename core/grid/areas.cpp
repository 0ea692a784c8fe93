#include "core/grid/areas.h"

namespace sandtable {

bool covers(const Grid& grid, const Area& area, Cell cell)
{
    const auto isWall = [&](Cell between) { return grid.blocksMovement(between) && grid.blocksSight(between); };
    const Cell source = area.shape == AreaShape::Circle ? area.aim : area.from;
    if (grid.distance(source, cell) > area.size || grid.findOnLine(source, cell, isWall))
        return false;
    if (area.shape == AreaShape::Circle)
        return true;
    const Tile aim = grid.tileAt(area.aim) - grid.tileAt(source);
    const Tile way = grid.tileAt(cell) - grid.tileAt(source);
    const int along = aim.x * way.x + aim.y * way.y;
    const int aside = aim.x * way.y - aim.y * way.x;
    // A line has one tile for each step along its longer axis, so of two that are equally near it takes one.
    const int longer = std::max(std::abs(aim.x), std::abs(aim.y));
    return along > 0
        && (area.shape == AreaShape::Cone ? std::abs(aside) <= along : -longer < 2 * aside && 2 * aside <= longer);
}

std::vector<Cell> cellsOf(const Grid& grid, const Area& area)
{
    std::vector<Cell> cells = grid.openCellsAround(area.shape == AreaShape::Circle ? area.aim : area.from, area.size);
    std::erase_if(cells, [&](Cell cell) { return !covers(grid, area, cell); });
    return cells;
}

Tile headingOf(const Grid& grid, Cell from, Cell to)
{
    const Tile way = grid.tileAt(to) - grid.tileAt(from);
    const Tile signs{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
    const int across = std::abs(way.x);
    const int down = std::abs(way.y);
    if (grid.hasDiagonals() && 2 * std::min(across, down) > std::max(across, down))
        return signs;
    return across >= down ? Tile{signs.x, 0} : Tile{0, signs.y};
}

} // namespace sandtable
