#include "core/battle/battle.h"

#include "core/rules/actions/interventions.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/movement/deployment.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"

namespace sandtable {
namespace {

template <typename Kind>
concept ForTheClock = Order<Kind> || std::is_same_v<Kind, NextTurn> || std::is_same_v<Kind, Activate>;

template <typename Kind>
bool namesRealUnits([[maybe_unused]] const Kind& command, [[maybe_unused]] std::size_t unitCount)
{
    bool real = true;
    if constexpr (requires { command.unit; })
        real = indexOf(command.unit) < unitCount;
    if constexpr (requires { command.target; })
        real = real && indexOf(command.target) < unitCount;
    return real;
}

} // namespace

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

template <typename Kind>
std::optional<Refusal> Battle::checkWithClock(const Kind& command) const
{
    if constexpr (std::is_same_v<Kind, Talk>) {
        if (scenario().isRealTime())
            return realtime::checkTalk(m_world, command);
    } else if constexpr (requires { realtime::check(m_world, command); }) {
        if (scenario().isRealTime())
            return realtime::check(m_world, command);
    }
    if constexpr (requires { turns::check(m_world, m_reach, command); })
        if (!scenario().isRealTime())
            return turns::check(m_world, m_reach, command);
    return Refusal::WrongClock;
}

template <typename Kind>
void Battle::giveToClock(const Kind& command, Events& events)
{
    if constexpr (std::is_same_v<Kind, Talk>) {
        if (scenario().isRealTime()) {
            carryOut(m_world, command, events);
            return;
        }
    } else if constexpr (requires { realtime::carryOut(m_world, m_scratch, command, events); }) {
        if (scenario().isRealTime()) {
            realtime::carryOut(m_world, m_scratch, command, events);
            return;
        }
    }
    if constexpr (std::is_same_v<Kind, Move>)
        turns::carryOut(m_world, m_reach, command, events);
    else if constexpr (!std::is_same_v<Kind, Steer>)
        turns::carryOut(m_world, command, events);
}

std::optional<Refusal> Battle::check(const Command& command) const
{
    if (isOver())
        return Refusal::BattleOver;
    return std::visit(
        [&]<typename Kind>(const Kind& given) -> std::optional<Refusal> {
            if (!namesRealUnits(given, state().units.size()))
                return Refusal::NoSuchUnit;
            if constexpr (requires { given.unit; })
                if (m_world.isAway(given.unit))
                    return Refusal::UnitAway;
            if constexpr (ForTheClock<Kind>)
                return checkWithClock(given);
            else
                return sandtable::check(m_world, given);
        },
        command);
}

std::optional<Refusal> Battle::submit(const Command& command, Events& events)
{
    if (const auto refusal = check(command))
        return refusal;
    const std::size_t firstNew = events.size();
    std::visit(
        [&]<typename Kind>(const Kind& given) {
            // Whoever does anything else has stopped talking.
            if constexpr (Order<Kind> || std::is_same_v<Kind, Place>)
                if (state().conversation)
                    breakOff(m_world, given.unit, events);
            if constexpr (ForTheClock<Kind>)
                giveToClock(given, events);
            else
                carryOut(m_world, given, events);
        },
        command);
    const auto isKnockOut = [](const Event& event) { return std::holds_alternative<KnockedOut>(event.what); };
    const bool placesCount =
        m_world.rules().objective == Objective::ReachExit && !std::holds_alternative<NextTurn>(command);
    const bool mayBeDecided = placesCount || scenario().plot().unfolds() || state().faultyStrike;
    if (!isOver() && (mayBeDecided || std::ranges::any_of(std::span(events).subspan(firstNew), isKnockOut)))
        settle(events);
    return std::nullopt;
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
