#include "core/rules/perception/sight.h"

namespace sandtable {
namespace {

template <typename Blocks>
bool isClear(const World& world, Cell viewer, Cell seen, Blocks blocks)
{
    return !world.grid().findOnLine(viewer, seen, blocks)
        || (world.rules().sight == SightRule::Mutual && !world.grid().findOnLine(seen, viewer, blocks));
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
    return isClear(world, from, to, [&](Cell cell) { return blocksSight(world, cell); });
}

bool canSeeAfterMoving(const World& world, UnitId unit, Cell from, Cell to)
{
    const Cell left = world.cellOf(unit);
    return isClear(world, from, to,
                   [&](Cell cell) { return cell == left ? world.grid().blocksSight(cell) : blocksSight(world, cell); });
}

std::vector<Cell> visibleCells(const World& world, Cell from)
{
    // On a large map the lines cross millions of cells, so each is asked only once.
    std::vector<std::uint8_t> isOpaque(world.grid().cellCount());
    for (std::size_t index = 0; index < isOpaque.size(); ++index)
        isOpaque[index] = blocksSight(world, static_cast<Cell>(index)) ? 1 : 0;
    const auto blocks = [&](Cell cell) { return isOpaque[indexOf(cell)] != 0; };
    std::vector<Cell> cells = world.grid().openCells();
    std::erase_if(cells, [&](Cell cell) { return cell == from || !isClear(world, from, cell, blocks); });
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
