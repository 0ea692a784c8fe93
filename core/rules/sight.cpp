#include "core/rules/sight.h"

namespace sandtable {
namespace {

bool isLineClear(const World& world, Cell start, Cell end)
{
    return !world.grid().findOnLine(start, end, [&](Cell cell) { return blocksSight(world, cell); });
}

std::vector<SightBlocker> blockersOn(const World& world, Cell start, Cell end)
{
    std::vector<SightBlocker> blockers;
    for (const Cell cell : world.grid().cellsBetween(start, end))
        if (blocksSight(world, cell))
            blockers.push_back({cell, world.occupant(cell)});
    return blockers;
}

} // namespace

bool canSee(const World& world, Cell from, Cell to)
{
    return isLineClear(world, from, to) || (world.rules().sight == SightRule::Mutual && isLineClear(world, to, from));
}

std::vector<Cell> visibleCells(const World& world, Cell from)
{
    std::vector<Cell> cells = world.grid().openCells();
    std::erase_if(cells, [&](Cell cell) { return cell == from || !canSee(world, from, cell); });
    return cells;
}

SightLine traceSight(const World& world, Cell from, Cell to)
{
    const Cell viewer = from;
    const Cell seen = to;
    return {.from = from,
            .to = to,
            .between = world.grid().cellsBetween(from, to),
            .blockers = blockersOn(world, viewer, seen),
            .returnBlockers = blockersOn(world, seen, viewer),
            .clear = canSee(world, viewer, seen),
            .returnClear = canSee(world, seen, viewer)};
}

} // namespace sandtable
