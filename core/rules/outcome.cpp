#include "core/rules/outcome.h"

namespace sandtable {

std::optional<Outcome> judge(const World& world)
{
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
    world.mutableState().outcome = outcome;
    world.report(events, Ended{outcome});
}

} // namespace sandtable
