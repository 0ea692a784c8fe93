#include "core/rules/outcome.h"

namespace sandtable {

namespace {

bool hasEscaped(const World& world, UnitId unit)
{
    return world.scenario().seeksExit(world.sideOf(unit)) && world.isStanding(unit)
        && world.scenario().isExit(world.unit(unit).stride.from);
}

} // namespace

std::optional<Outcome> judge(const World& world)
{
    if (world.rules().objective == Objective::ReachExit)
        for (const UnitId unit : world.scenario().unitIds())
            if (hasEscaped(world, unit))
                return Outcome{world.sideOf(unit), EndReason::ExitReached};
    std::optional<SideId> survivor;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (world.isKnockedOut(unit))
            continue;
        if (survivor && *survivor != world.sideOf(unit))
            return std::nullopt;
        survivor = world.sideOf(unit);
    }
    return Outcome{survivor, survivor ? EndReason::LastSideStanding : EndReason::AllKnockedOut};
}

void endBattle(World& world, Outcome outcome, Events& events)
{
    world.mutableState().turn.reset();
    world.mutableState().conversation.reset();
    world.mutableState().outcome = outcome;
    world.report(events, Ended{outcome});
}

} // namespace sandtable
