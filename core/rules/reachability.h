#pragma once

#include "core/rules/world.h"

// Where a unit could ever come to, where a drop cannot be climbed again or a step costs more than it has.
namespace sandtable {

/// Whether any cell that the unit would fill there passes the test.
template <typename Test>
bool wouldCover(const World& world, UnitId unit, Cell at, Test test)
{
    if (world.sizeOf(unit) == 1)
        return test(at);
    bool isCovered = false;
    world.grid().forEachCellOf(world.footprintOf(unit, at), [&](Cell cell) { isCovered = isCovered || test(cell); });
    return isCovered;
}

/// Whether one whole move pays for the step. Without relief it is taken to, as by `World::canWalkTo`.
bool canAffordStep(const World& world, UnitId unit, Cell from, Cell to);
/// By Cell: whether any number of moves could bring some part of the unit onto it, were no other unit there.
std::vector<bool> cellsItCanGetTo(const World& world, UnitId unit);
/// The same for one cell. It is quick without relief.
bool canGetTo(const World& world, UnitId unit, Cell cell);

} // namespace sandtable
