#include "core/rules/objectives/outcome.h"

#include "core/rules/actions/tasks.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/waves.h"

#include <algorithm>

namespace sandtable {

namespace {

bool hasEscaped(const World& world, UnitId unit)
{
    return world.scenario().seeksExit(world.sideOf(unit)) && world.isFighter(unit)
        && world.standsOnAny(unit, [&](Cell cell) { return world.scenario().isExit(cell); });
}

std::optional<Outcome> judgeObjectives(const World& world)
{
    const SideId party = world.scenario().party();
    const Standing standing = overallStanding(world);
    const auto fightsOn = [&](UnitId unit) { return isInTheFight(world, unit); };
    if (standing == Standing::Met && std::ranges::any_of(world.scenario().unitIds(), [&](UnitId unit) {
            return world.sideOf(unit) == party && fightsOn(unit);
        }))
        return Outcome{party, EndReason::ObjectiveMet};
    if (standing != Standing::Failed)
        return std::nullopt;
    const std::span<const UnitId> rivals = world.scenario().rivalsOf(party);
    const auto victor = std::ranges::find_if(rivals, fightsOn);
    return Outcome{world.sideOf(victor != rivals.end() ? *victor : rivals.front()), EndReason::ObjectiveFailed};
}

} // namespace

std::optional<Outcome> judge(const World& world)
{
    if (world.state().fault)
        return Outcome{std::nullopt, EndReason::FormulaFault};
    if (const std::optional<Outcome> outcome =
            world.scenario().plot().aims.empty() ? std::nullopt : judgeObjectives(world))
        return outcome;
    if (world.rules().objective == Objective::ReachExit)
        for (const UnitId unit : world.scenario().unitIds())
            if (hasEscaped(world, unit))
                return Outcome{world.sideOf(unit), EndReason::ExitReached};
    std::optional<SideId> survivor;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!isInTheFight(world, unit))
            continue;
        if (survivor && *survivor != world.sideOf(unit))
            return std::nullopt;
        survivor = world.sideOf(unit);
    }
    return Outcome{survivor, survivor ? EndReason::LastSideStanding : EndReason::AllKnockedOut};
}

void endBattle(World& world, Outcome outcome, Events& events)
{
    if (world.arsenal().awaits(Moment::BattleEnd) && !world.state().fault) {
        announceToAll(world, Moment::BattleEnd);
        runAgenda(world, events);
    }
    if (world.state().fault)
        outcome = {std::nullopt, EndReason::FormulaFault};
    world.mutableState().turn.reset();
    world.mutableState().conversation.reset();
    world.mutableState().outcome = outcome;
    world.report(events, Ended{outcome});
}

} // namespace sandtable
