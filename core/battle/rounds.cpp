#include "core/battle/rounds.h"

#include "core/rules/actions/tasks.h"
#include "core/rules/resources.h"

namespace sandtable {

void openBattle(World& world, Events& events)
{
    for (const Moment moment : {Moment::BattleStart, Moment::RoundStart}) {
        announceToAll(world, moment);
        runAgenda(world, events);
    }
}

void closeRound(World& world, Events& events)
{
    announceToAll(world, Moment::RoundEnd);
    runAgenda(world, events);
}

void openRound(World& world, Events& events)
{
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!world.isStanding(unit))
            continue;
        refill(world, unit, Period::Round);
        if (world.scenario().isRealTime())
            refill(world, unit, Period::Turn);
    }
    announceToAll(world, Moment::RoundStart);
    runAgenda(world, events);
}

bool marksRounds(const Arsenal& arsenal)
{
    return arsenal.awaits(Moment::RoundStart) || arsenal.awaits(Moment::RoundEnd)
        || std::ranges::count(arsenal.resources, Period::Round, &ResourceSpec::per) > 0;
}

} // namespace sandtable
