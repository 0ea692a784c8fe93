#include "core/battle/battle.h"

#include "core/rules/interventions.h"
#include "core/rules/outcome.h"

namespace sandtable {
namespace {

template <typename Kind>
concept ForTheClock = Order<Kind> || std::is_same_v<Kind, NextTurn>;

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

std::optional<Refusal> Battle::check(const Command& command) const
{
    if (isOver())
        return Refusal::BattleOver;
    return std::visit(
        [&]<typename Kind>(const Kind& given) -> std::optional<Refusal> {
            if (!namesRealUnits(given, state().units.size()))
                return Refusal::NoSuchUnit;
            if constexpr (ForTheClock<Kind>)
                return turns::check(m_world, m_reach, given);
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
            if constexpr (ForTheClock<Kind>)
                turns::carryOut(m_world, given, events);
            else
                carryOut(m_world, given, events);
        },
        command);
    const auto isKnockOut = [](const Event& event) { return std::holds_alternative<KnockedOut>(event.what); };
    if (std::ranges::any_of(std::span(events).subspan(firstNew), isKnockOut))
        settle(events);
    return std::nullopt;
}

void Battle::settle(Events& events)
{
    if (const auto outcome = judge(m_world))
        endBattle(m_world, *outcome, events);
    else
        turns::dropFallenUnit(m_world, events);
}

} // namespace sandtable
