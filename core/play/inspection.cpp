#include "core/play/inspection.h"

#include "core/players/real_time_ai.h"
#include "core/rules/actions/strikes.h"

namespace sandtable {

namespace {

// There is no reach, since there are no moves of a set length.
void inspectInRealTime(const Battle& battle, Inspection& inspection)
{
    const World& world = battle.world();
    inspection.reach.clear();
    inspection.movesLeft.clear();
    inspection.turnOrder.clear();
    inspection.targets.clear();
    for (const UnitId other : realtime::order(world))
        inspection.turnOrder.push_back({other, realtime::progressOf(world, other).ticksLeft});
    if (!world.isStanding(inspection.unit))
        return;
    for (const UnitId other : world.scenario().unitIds())
        if (!realtime::checkStrike(world, inspection.unit, other))
            inspection.targets.push_back(other);
    const Impulse impulse = impulseOf(battle, inspection.unit);
    inspection.explanation = {inspection.unit,
                              {impulse.behavior, impulse.goal, impulse.opponent},
                              {{impulse.behavior, Verdict::Chosen, {}, {}}}};
}

} // namespace

Inspection inspect(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    Inspection inspection{.unit = unit,
                          .turnOrder = turns::order(world),
                          .reach = {},
                          .movesLeft = {},
                          .sight = visibleCells(world, world.cellOf(unit)),
                          .targets = targetsOf(world, unit),
                          .explanation = std::nullopt};
    const Reach& reach = battle.reach(unit);
    std::map<Cell, int> byCell;
    for (std::size_t place = 0; const int left : reach.movesLeft())
        byCell.emplace(reach.destinations()[place++], left);
    for (const auto& [cell, left] : byCell) {
        inspection.reach.push_back(cell);
        inspection.movesLeft.push_back(left);
    }
    if (world.scenario().isRealTime())
        inspectInRealTime(battle, inspection);
    else if (world.isFighter(unit))
        inspection.explanation = Ai(battle.scenario()).explain(battle, unit);
    return inspection;
}

} // namespace sandtable
