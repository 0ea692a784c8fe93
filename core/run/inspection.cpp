#include "core/run/inspection.h"

#include "core/rules/strikes.h"

namespace sandtable {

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
    if (world.isStanding(unit))
        inspection.explanation = Ai(battle.scenario()).explain(battle, unit);
    return inspection;
}

} // namespace sandtable
