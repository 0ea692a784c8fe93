#include "core/battle/turn_clock.h"

#include "core/battle/dispatch.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/wounds.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/knock/reserves.h"
#include "core/rules/knock/scores.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"
#include "core/rules/perception/hostility.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sandtable::turns {
namespace {

const Turn* turnOf(const World& world, UnitId unit)
{
    const std::optional<Turn>& turn = world.state().turn;
    return turn && turn->unit == unit ? &*turn : nullptr;
}

Turn& currentTurn(World& world)
{
    std::optional<Turn>& turn = world.mutableState().turn;
    assert(turn);
    return *turn;
}

std::optional<Refusal> checkAllowance(const World& world, UnitId unit, Allowance needed)
{
    const Turn* turn = turnOf(world, unit);
    if (world.isFaceDown(unit))
        return Refusal::UnitFaceDown;
    if (turn == nullptr)
        return world.isKnockedOut(unit) ? Refusal::UnitKnockedOut : Refusal::NotItsTurn;
    if (needed.move && turn->moved)
        return Refusal::AlreadyMoved;
    if (needed.action && turn->acted)
        return Refusal::AlreadyActed;
    return std::nullopt;
}

// Everybody who keeps watch looks, and time passes for the one whose turn begins.
inline void lookAround(World& world, std::optional<UnitId> beginning, Events& events)
{
    for (const UnitId unit : world.scenario().watchers())
        perceive(world, unit, unit == beginning ? 1 : 0, events);
}

inline bool isFinalTurnOver(const World& world)
{
    return world.state().finale
        && std::ranges::none_of(world.scenario().unitIds(), [&](UnitId unit) { return willAct(world, unit); });
}

void ageEffects(World& world, UnitId unit, Events& events)
{
    const ScenarioUnit& owner = world.scenario().unit(unit);
    for (Charge& charge : std::span(world.mutableState().charges).subspan(owner.firstCharge, owner.abilities.size()))
        charge.readyAt = std::max<std::int64_t>(0, charge.readyAt - 1);
    world.mutableUnit(unit).hasSuffered = false;
    if (!world.state().afflictions.empty())
        ageStatuses(world, unit, events);
}

void closeTurn(World& world, TurnEnded ending, Events& events)
{
    world.mutableUnit(ending.unit).timer =
        ending.delayed && !world.scenario().hasRounds() ? world.rules().delayTimer : 0;
    world.mutableState().turn.reset();
    world.mutableUnit(ending.unit).hasLastTurn = false;
    if (world.scenario().hasRounds())
        world.mutableUnit(ending.unit).round = ending.delayed ? RoundStatus::Delayed : RoundStatus::Done;
    world.report(events, ending);
    if (!ending.delayed)
        ageEffects(world, ending.unit, events);
    if (isFinalTurnOver(world))
        endBattle(world, outcomeByScores(world), events);
    else if (world.state().turnsBegun >= world.rules().turnLimit && !world.state().finale)
        endBattle(world, {std::nullopt, EndReason::TurnLimit}, events);
}

// Statuses act as a turn begins, and may end the turn or the battle.
void openTurn(World& world, UnitId unit, Events& events)
{
    if (!std::exchange(world.mutableUnit(unit).hasSuffered, true))
        sufferStatuses(world, unit, events);
    if (world.isStunned(unit))
        world.report(events, TurnLost{unit});
    callWaves(world);
    if (const std::optional<Outcome> outcome = judge(world))
        endBattle(world, *outcome, events);
    else if (world.isStunned(unit) || !world.isStanding(unit))
        closeTurn(world, {unit, false}, events);
}

void useAbility(World& world, const Cast& cast, Events& events)
{
    currentTurn(world).acted = true;
    spend(world, cast, events);
    resolveCast(world, cast, events);
}

// What happens between turns without any time passing. It may end the battle.
void unfold(World& world, bool isRoundStart, Events& events)
{
    if (world.scenario().plot().unfolds()) {
        const std::size_t before = events.size();
        callWaves(world);
        admitWaves(world, events);
        // Whoever arrives in the middle of a round waits for the next.
        for (const Event& event : std::span(events).subspan(before))
            if (world.scenario().hasRounds() && !isRoundStart)
                world.mutableUnit(std::get<Arrived>(event.what).unit).round = RoundStatus::Done;
        if (const std::optional<Outcome> outcome = judge(world)) {
            endBattle(world, *outcome, events);
            return;
        }
    }
    if (!world.scenario().reserves().empty())
        flipForFree(world, events);
    if (isFinalTurnOver(world))
        endBattle(world, outcomeByScores(world), events);
}

// Lets time pass until somebody is ready, stopping on the way for waves and objectives. Empty if the battle ends first.
std::optional<UnitId> awaitNextUnit(World& world, Events& events)
{
    for (bool isRoundStart = world.state().turnsBegun == 0;; isRoundStart = true) {
        if (unfold(world, isRoundStart, events); world.state().outcome)
            return std::nullopt;
        const NextToAct next = nextToAct(world);
        // A last turn is owed even to a unit whose timer would never fill.
        if (next.precedence.ticks <= 0 || (next.precedence.ticks == never && world.state().finale))
            return next.unit;
        const bool hasPlot = world.scenario().plot().unfolds();
        const auto ticks = hasPlot
            ? static_cast<int>(std::min<std::int64_t>({next.precedence.ticks, ticksToNextWave(world).value_or(never),
                                                       ticksToNextObjective(world).value_or(never)}))
            : next.precedence.ticks;
        if (ticks == never) {
            endBattle(world, {std::nullopt, EndReason::NobodyCanAct}, events);
            return std::nullopt;
        }
        runTicks(world, ticks, events);
        if (!hasPlot)
            return next.unit;
        trackObjectives(world, ticks);
    }
}

// The rule of each command: why it is refused, and what it does.

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const NextTurn& /*command*/)
{
    return world.state().turn ? std::optional(Refusal::TurnInProgress) : std::nullopt;
}

std::optional<Refusal> refusalOf(const World& world, Reach& reach, const Move& command)
{
    if (const auto refusal = checkAllowance(world, command.unit, {.move = true, .action = false}))
        return refusal;
    if (const auto refusal = checkStop(world, command.to))
        return refusal;
    if (!world.mayEnter(command.unit, world.grid().cellAt(command.to)))
        return Refusal::OutsideItsRoom;
    reach.search(world, command.unit);
    return reach.contains(world.grid().cellAt(command.to)) ? std::nullopt : std::optional(Refusal::OutOfReach);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const TakeBack& command)
{
    if (const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true}))
        return refusal;
    const Turn& turn = *turnOf(world, command.unit);
    if (turn.isCommitted)
        return Refusal::MoveIsFinal;
    return turn.moved ? checkStop(world, world.grid().tileAt(turn.startedAt)) : Refusal::NoMoveToTakeBack;
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Attack& command)
{
    const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true});
    return refusal ? refusal : checkTarget(world, command.unit, world.cellOf(command.unit), command.target);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const EndTurn& command)
{
    return checkAllowance(world, command.unit, {.move = false, .action = false});
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Delay& command)
{
    if (world.unit(command.unit).round == RoundStatus::Delayed)
        return Refusal::AlreadyDelayed;
    return checkAllowance(world, command.unit, {.move = true, .action = true});
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Talk& command)
{
    const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true});
    return refusal ? refusal : sandtable::check(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Flip& command)
{
    const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true});
    return refusal ? refusal : checkFlip(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Knock& command)
{
    if (const auto refusal = checkKnock(world, world.sideOf(command.unit)))
        return refusal;
    return checkAllowance(world, command.unit, {.move = true, .action = true});
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Activate& command)
{
    const std::optional<Turn>& turn = world.state().turn;
    const bool isFree = world.rules().turnOrder == TurnOrder::Sides && turn && !turn->moved && !turn->acted
        && turn->unit != command.unit && world.sideOf(turn->unit) == world.sideOf(command.unit)
        && willAct(world, command.unit) && !world.isStunned(command.unit)
        && world.unit(command.unit).round != RoundStatus::Done;
    return isFree ? std::nullopt : std::optional(Refusal::CannotActivate);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Use& command)
{
    const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true});
    return refusal ? refusal : checkCast(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const UseAt& command)
{
    const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true});
    return refusal ? refusal : checkCast(world, command);
}

void obey(World& world, Reach& /*reach*/, const NextTurn& /*command*/, Events& events)
{
    if (world.scenario().hasRounds() && world.state().turnsBegun == 0)
        world.report(events, RoundStarted{1});
    State& state = world.mutableState();
    while (!state.turn && !state.outcome) {
        const std::optional<UnitId> next = awaitNextUnit(world, events);
        if (!next)
            return;
        state.turn = Turn{*next, world.cellOf(*next)};
        world.report(events, TurnStarted{*next, ++state.turnsBegun});
        lookAround(world, next, events);
        if (!state.afflictions.empty())
            openTurn(world, *next, events);
    }
}

void obey(World& world, Reach& reach, const Move& command, Events& events)
{
    const Cell cell = world.grid().cellAt(command.to);
    reach.search(world, command.unit);
    Turn& turn = currentTurn(world);
    turn.facedAtFirst =
        std::exchange(world.mutableUnit(command.unit).facing, command.to - world.grid().tileAt(reach.stepBefore(cell)));
    turn.moved = true;
    turn.startedAt = world.cellOf(command.unit);
    world.report(events, Moved{command.unit, world.tileOf(command.unit), command.to});
    const std::vector<Cell> path = world.grid().isPlain() ? std::vector<Cell>() : reach.pathTo(cell);
    world.place(command.unit, cell);
    for (std::size_t step = 1; step < path.size(); ++step)
        turn.isCommitted = enterTerrain(world, command.unit, path[step], events) || turn.isCommitted;
    // A zone that is entered stays entered, and a wave that is called stays called.
    turn.isCommitted = turn.isCommitted || std::ranges::any_of(world.scenario().plot().zones, [&](const Zone& zone) {
                           return zone.spec.startFor.empty() && zone.contains(cell);
                       });
    lookAround(world, std::nullopt, events);
}

void obey(World& world, Reach& /*reach*/, const TakeBack& command, Events& events)
{
    Turn& turn = currentTurn(world);
    turn.moved = false;
    world.place(command.unit, turn.startedAt);
    world.mutableUnit(command.unit).facing = std::exchange(turn.facedAtFirst, {});
    world.report(events, MoveTakenBack{command.unit, world.tileOf(command.unit)});
}

void obey(World& world, Reach& /*reach*/, const Attack& command, Events& events)
{
    currentTurn(world).acted = true;
    resolveAttack(world, command.unit, command.target, events);
    if (!wouldCounter(world, command.target, command.unit)
        || checkTarget(world, command.target, world.cellOf(command.target), command.unit))
        return;
    world.report(events, Countered{command.target, command.unit});
    resolveAttack(world, command.target, command.unit, events);
}

void obey(World& world, Reach& /*reach*/, const EndTurn& command, Events& events)
{
    closeTurn(world, {command.unit, false}, events);
}

void obey(World& world, Reach& /*reach*/, const Delay& command, Events& events)
{
    closeTurn(world, {command.unit, true}, events);
}

void obey(World& world, Reach& /*reach*/, const Talk& command, Events& events)
{
    currentTurn(world).acted = true;
    sandtable::carryOut(world, command, events);
}

void obey(World& world, Reach& /*reach*/, const Flip& command, Events& events)
{
    currentTurn(world).acted = true;
    flip(world, command.target, events);
}

void obey(World& world, Reach& /*reach*/, const Knock& command, Events& events)
{
    knock(world, command.unit, events);
    closeTurn(world, {command.unit, false}, events);
}

void obey(World& world, Reach& /*reach*/, const Activate& command, Events& events)
{
    currentTurn(world) = {command.unit, world.cellOf(command.unit)};
    world.report(events, TurnStarted{command.unit, world.state().turnsBegun});
    if (!world.state().afflictions.empty())
        openTurn(world, command.unit, events);
}

void obey(World& world, Reach& /*reach*/, const Use& command, Events& events)
{
    useAbility(world, castOf(world, command), events);
}

void obey(World& world, Reach& /*reach*/, const UseAt& command, Events& events)
{
    useAbility(world, castOf(world, command), events);
}

} // namespace

Allowance allowanceOf(const World& world, UnitId unit)
{
    const Turn* turn = turnOf(world, unit);
    return turn != nullptr ? Allowance{!turn->moved, !turn->acted} : Allowance{};
}

std::optional<Refusal> check(const World& world, Reach& reach, const Command& command)
{
    return checkUnder<UsedBy::Turns>(world, command, [&](const auto& given) { return refusalOf(world, reach, given); });
}

void carryOut(World& world, Reach& reach, const Command& command, Events& events)
{
    carryOutUnder<UsedBy::Turns>(world, command, events, [&](const auto& given) { obey(world, reach, given, events); });
}

void dropFallenUnit(World& world, Events& events)
{
    if (const std::optional<Turn> turn = world.state().turn; turn && !world.isStanding(turn->unit))
        closeTurn(world, {turn->unit, false}, events);
}

} // namespace sandtable::turns
