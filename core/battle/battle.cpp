#include "core/battle/battle.h"

#include "core/battle/rounds.h"
#include "core/rules/actions/tasks.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"
#include "core/rules/resources.h"

namespace sandtable {

namespace {

// The commonest events, of those after which the same units stand on the same tiles.
bool leavesUnitsInPlace(const Happening& what)
{
    return std::holds_alternative<TurnStarted>(what) || std::holds_alternative<TurnEnded>(what)
        || std::holds_alternative<Hit>(what) || std::holds_alternative<Missed>(what);
}

} // namespace

Battle::Battle(const Scenario& scenario, BattleSeed seed, Events& events)
    : m_world(scenario, seed)
    , m_reach(scenario.grid())
{
    begin(events);
}

Battle::Battle(const Scenario& scenario, const State& state)
    : m_world(scenario, {})
    , m_reach(scenario.grid())
{
    restore(state);
}

Battle::Battle(World twin)
    : m_world(std::move(twin))
    , m_reach(m_world.grid())
{
}

void Battle::restart(BattleSeed seed, Events& events)
{
    m_world.reset(seed);
    begin(events);
}

void Battle::restart(BattleSeed seed, Events& events, const std::function<void(World&)>& prepare)
{
    m_world.reset(seed);
    prepare(m_world);
    begin(events);
}

void Battle::begin(Events& events)
{
    if (scenario().hasMechanics()) {
        m_world.chainWork() = 0;
        openBattle(m_world, events);
        settleTraits(events);
    }
    settle(events);
}

void Battle::restore(const State& state)
{
    m_world.restore(state);
    refreshPaces(m_world);
}

void Battle::resume(const State& state, BattleSeed seed)
{
    restore(state);
    m_world.reseed(seed);
}

void Battle::resume(const State& state, BattleSeed seed, const std::function<void(World&)>& prepare)
{
    resume(state, seed);
    prepare(m_world);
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
    carryOut(command, events);
    if (scenario().hasMechanics())
        settleTraits(events);
    const bool placesCount = scenario().plot().unfolds() || m_world.rules().objective == Objective::ReachExit;
    const auto mayDecide = [&](const Event& event) {
        return placesCount ? !leavesUnitsInPlace(event.what) : std::holds_alternative<KnockedOut>(event.what);
    };
    if (!isOver()
        && (scenario().hasMechanics() || state().fault
            || std::ranges::any_of(std::span(events).subspan(firstNew), mayDecide)))
        settle(events);
    return std::nullopt;
}

void Battle::carryOut(const Command& command, Events& events)
{
    m_world.chainWork() = 0;
    if (scenario().isRealTime())
        realtime::carryOut(m_world, m_scratch, command, events);
    else
        turns::carryOut(m_world, m_reach, command, events);
}

// Whatever a command did may have set off triggers, shown a unit to another, or changed a modifier of speed.
void Battle::settleTraits(Events& events)
{
    if (!isOver())
        settleSightings(m_world, events);
    tidyUp();
}

void Battle::tidyUp()
{
    State& state = m_world.mutableState();
    state.agenda.clear();
    state.riposte.reset();
    state.interrupted.clear();
    refreshPaces(m_world);
}

void Battle::giveTurnTo(UnitId unit)
{
    if (scenario().isRealTime() || isOver() || activeUnit() == unit || indexOf(unit) >= state().units.size()
        || !m_world.isFighter(unit))
        return;
    m_world.mutableState().turn = Turn{unit, m_world.cellOf(unit)};
    if (!std::exchange(m_world.mutableUnit(unit).isRefilled, true))
        refill(m_world, unit, Period::Turn);
}

Battle Battle::inTurnOf(UnitId unit) const
{
    Battle trial(scenario(), state());
    trial.giveTurnTo(unit);
    return trial;
}

tl::expected<std::optional<Foresight>, Refusal> Battle::foresee(const Command& order, const Effort& effort) const
{
    const std::optional<UnitId> unit = orderedUnit(order);
    Battle trial(m_world.twin());
    if (unit)
        trial.giveTurnTo(*unit);
    if (const auto refusal = trial.check(order))
        return tl::make_unexpected(*refusal);
    const auto start = [&](Events& events) {
        refreshPaces(trial.m_world);
        trial.carryOut(order, events);
        if (unit && scenario().isRealTime())
            realtime::land(trial.m_world, *unit, events);
    };
    return sandtable::foresee(trial.m_world, start, effort);
}

std::optional<Refusal> Battle::forEachOutcome(const Command& command, const OutcomeVisitor& visit) const
{
    if (const auto refusal = check(command))
        return refusal;
    Battle trial(m_world.twin());
    for (Ways ways;; trial.restore(state())) {
        Events events;
        trial.m_world.follow(&ways);
        trial.submit(command, events);
        trial.m_world.follow(nullptr);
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
    if (scenario().hasMechanics())
        tidyUp();
}

} // namespace sandtable
