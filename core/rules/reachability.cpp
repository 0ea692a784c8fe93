#include "core/rules/reachability.h"

namespace sandtable {
namespace {

// Shows `isEnough` each place for the unit's top left, nearest first, until it gives true. Gives whether it did.
template <typename Visit>
bool anyPlaceOf(const World& world, UnitId unit, Visit isEnough)
{
    const Grid& grid = world.gridFor(unit);
    std::vector<bool> isFound(grid.cellCount());
    std::vector<Cell> places{world.cellOf(unit)};
    isFound[indexOf(places.front())] = true;
    for (std::size_t head = 0; head < places.size(); ++head) {
        const Cell from = places[head];
        if (isEnough(world.footprintOf(unit, from)))
            return true;
        grid.forEachStep(from, [&](Cell next) {
            if (!isFound[indexOf(next)] && canAffordStep(world, unit, from, next)) {
                isFound[indexOf(next)] = true;
                places.push_back(next);
            }
        });
    }
    return false;
}

} // namespace

bool canAffordStep(const World& world, UnitId unit, Cell from, Cell to)
{
    // One that cannot move at all is held by that, and not by the board.
    return !world.grid().hasRelief() || world.scenario().isRealTime() || world.movementOf(unit) == 0
        || world.gridFor(unit).stepCost(from, to) <= world.movementOf(unit);
}

std::vector<bool> cellsItCanGetTo(const World& world, UnitId unit)
{
    std::vector<bool> isCovered(world.grid().cellCount());
    anyPlaceOf(world, unit, [&](Footprint place) {
        world.grid().forEachCellOf(place, [&](Cell cell) { isCovered[indexOf(cell)] = true; });
        return false;
    });
    return isCovered;
}

bool canGetTo(const World& world, UnitId unit, Cell cell)
{
    return world.canWalkTo(unit, cell)
        && (!world.grid().hasRelief() || world.scenario().isRealTime()
            || anyPlaceOf(world, unit, [&](Footprint place) { return world.grid().isUnder(place, cell); }));
}

} // namespace sandtable
