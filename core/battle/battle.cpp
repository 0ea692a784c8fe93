#include "core/battle/battle.h"

#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"

namespace sandtable {

Battle::Battle(const Scenario& scenario, BattleSeed seed, Events& events)
    : m_world(scenario, seed)
    , m_reach(scenario.grid())
{
    settle(events);
}

Battle::Battle(const Scenario& scenario, const State& state)
    : m_world(scenario, {})
    , m_reach(scenario.grid())
{
    restore(state);
}

void Battle::restart(BattleSeed seed, Events& events)
{
    m_world.reset(seed);
    settle(events);
}

void Battle::resume(const State& state, BattleSeed seed)
{
    m_world.restore(state);
    m_world.reseed(seed);
}

const Reach& Battle::reach(UnitId unit) const
{
    m_reach.search(m_world, unit);
    return m_reach;
}

std::optional<Refusal> Battle::check(const Command& command) const
{
    if (isOver())
        return Refusal::BattleOver;
    return scenario().isRealTime() ? realtime::check(m_world, command) : turns::check(m_world, m_reach, command);
}

std::optional<Refusal> Battle::submit(const Command& command, Events& events)
{
    if (const auto refusal = check(command))
        return refusal;
    const std::size_t firstNew = events.size();
    if (scenario().isRealTime())
        realtime::carryOut(m_world, m_scratch, command, events);
    else
        turns::carryOut(m_world, m_reach, command, events);
    const auto isKnockOut = [](const Event& event) { return std::holds_alternative<KnockedOut>(event.what); };
    const bool placesCount =
        m_world.rules().objective == Objective::ReachExit && !std::holds_alternative<NextTurn>(command);
    const bool mayBeDecided = placesCount || scenario().plot().unfolds() || state().faultyStrike;
    if (!isOver() && (mayBeDecided || std::ranges::any_of(std::span(events).subspan(firstNew), isKnockOut)))
        settle(events);
    return std::nullopt;
}

std::optional<Refusal> Battle::forEachOutcome(const Command& command, const OutcomeVisitor& visit) const
{
    if (const auto refusal = check(command))
        return refusal;
    Battle trial(scenario(), state());
    for (Ways ways;; trial.restore(state())) {
        Events events;
        trial.m_world.walk(&ways);
        trial.submit(command, events);
        trial.m_world.walk(nullptr);
        if (!visit(trial, events, ways.chance()) || !ways.advance())
            return std::nullopt;
    }
}

void Battle::settle(Events& events)
{
    if (scenario().plot().unfolds()) {
        trackObjectives(m_world, 0);
        callWaves(m_world);
    }
    if (const auto outcome = judge(m_world))
        endBattle(m_world, *outcome, events);
    else
        turns::dropFallenUnit(m_world, events);
}

} // namespace sandtable
