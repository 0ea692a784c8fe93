#include "core/grid/areas.h"

#include "core/grid/lines.h"

namespace sandtable {
namespace {

bool isSheltered(const Grid& grid, Cell source, Cell cell)
{
    const auto isWall = [&](Cell between) { return grid.blocksMovement(between) && grid.blocksSight(between); };
    if (hasPlainLines(grid))
        return grid.findOnLine(source, cell, isWall).has_value();
    const auto wallAt = [&](Cell between) { return isWall(between) ? statureOfTerrain(grid, between) : 0; };
    return !LineTracer(grid, source, cell, wallAt, noUnitAt).isClearEitherWay(false);
}

// A line has one tile for each step along it, so of two that are equally near it takes one.
bool isOnLine(const Grid& grid, const Area& area, Cell cell)
{
    const Lattice lattice = grid.lattice();
    const Tile from = grid.tileAt(area.from);
    if (lattice.isHex()) {
        const auto tileWith = [&](Lean lean) {
            return lattice.onLine(from, grid.tileAt(area.aim), grid.distance(area.from, cell), lean);
        };
        return tileWith(grid.contains(tileWith(Lean::One)) ? Lean::One : Lean::Other) == grid.tileAt(cell);
    }
    const Tile aim = grid.wayBetween(area.from, area.aim);
    const Tile way = grid.wayBetween(area.from, cell);
    const int aside = aim.x * way.y - aim.y * way.x;
    const int longer = lattice.lineLength(from, grid.tileAt(area.aim));
    return -longer < 2 * aside && 2 * aside <= longer;
}

} // namespace

bool covers(const Grid& grid, const Area& area, Cell cell)
{
    const Cell source = area.shape == AreaShape::Circle ? grid.nearestOf({area.aim, area.aimSize}, cell) : area.from;
    if (grid.distance(source, cell) > area.size || isSheltered(grid, source, cell))
        return false;
    if (area.shape == AreaShape::Circle)
        return true;
    const Lattice lattice = grid.lattice();
    const Tile aim = grid.wayBetween(source, area.aim);
    const Tile way = grid.wayBetween(source, cell);
    const std::int64_t along = lattice.dot(aim, way);
    return along > 0
        && (area.shape == AreaShape::Cone ? 2 * along * along >= lattice.dot(aim, aim) * lattice.dot(way, way)
                                          : isOnLine(grid, area, cell));
}

bool covers(const Grid& grid, const Area& area, Footprint print)
{
    if (print.size == 1)
        return covers(grid, area, print.at);
    bool isCovered = false;
    grid.forEachCellOf(print, [&](Cell cell) { isCovered = isCovered || covers(grid, area, cell); });
    return isCovered;
}

std::vector<Cell> cellsOf(const Grid& grid, const Area& area)
{
    std::vector<Cell> cells =
        grid.openCellsAround(area.shape == AreaShape::Circle ? area.aim : area.from, area.size + area.aimSize - 1);
    std::erase_if(cells, [&](Cell cell) { return !covers(grid, area, cell); });
    return cells;
}

} // namespace sandtable
