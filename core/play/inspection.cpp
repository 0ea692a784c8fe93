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
    const std::span<const Cell> reach = battle.reach(unit).destinations();
    Inspection inspection{.unit = unit,
                          .turnOrder = turns::order(world),
                          .reach = {reach.begin(), reach.end()},
                          .sight = visibleCells(world, world.cellOf(unit)),
                          .targets = targetsOf(world, unit),
                          .explanation = std::nullopt};
    std::ranges::sort(inspection.reach);
    if (world.scenario().isRealTime())
        inspectInRealTime(battle, inspection);
    else if (world.isFighter(unit))
        inspection.explanation = Ai(battle.scenario()).explain(battle, unit);
    return inspection;
}

} // namespace sandtable
