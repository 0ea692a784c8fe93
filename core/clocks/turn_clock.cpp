#include "core/clocks/turn_clock.h"

#include "core/rules/conversation.h"
#include "core/rules/hostility.h"
#include "core/rules/outcome.h"
#include "core/rules/reserves.h"
#include "core/rules/scores.h"
#include "core/rules/strikes.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

namespace sandtable::turns {
namespace {

constexpr int never = std::numeric_limits<int>::max();

// A standing unit's place in the order; the lowest acts first.
struct Precedence {
    int ticks = never;
    int timerDeficit = 0;
    int nameRank = 0;

    auto operator<=>(const Precedence&) const = default;
};

// Negative for a unit that has been ready for a tick or more.
int ticksToFill(int missing, int speed)
{
    if (speed == 0)
        return missing <= 0 ? 0 : never;
    return missing > 0 ? (missing + speed - 1) / speed : missing / speed;
}

Precedence precedenceOf(const World& world, UnitId unit)
{
    const int speed = world.spec(unit).stats.speed;
    const int missing = world.rules().readyTimer - world.unit(unit).timer;
    const int ticks = ticksToFill(missing, speed);
    const int nameRank = world.scenario().unit(unit).nameRank;
    if (world.rules().readyTies == ReadyTies::Name || ticks == never)
        return {ticks, 0, nameRank};
    // Units that become ready on the same tick are ranked by the timers they will have then.
    const int wait = std::max(0, ticks);
    return {wait, missing - wait * speed, nameRank};
}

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

void runTicks(World& world, int ticks)
{
    for (const UnitId unit : world.scenario().unitIds())
        if (world.isStanding(unit))
            world.mutableUnit(unit).timer += ticks * world.spec(unit).stats.speed;
    world.mutableState().tick = static_cast<Tick>(countOf(world.state().tick) + ticks);
}

// Everybody who keeps watch looks, and time passes for the one whose turn begins.
void lookAround(World& world, std::optional<UnitId> beginning, Events& events)
{
    const Rules& rules = world.rules();
    for (const UnitId unit : world.scenario().watchers())
        perceive(world, unit, unit == beginning ? 1 : 0, {rules.searchTurns, rules.watchTurns, rules.calmTurns},
                 events);
}

bool willAct(const World& world, UnitId unit)
{
    return world.state().finale ? awaitsLastTurn(world, unit) : world.isStanding(unit);
}

bool isFinalTurnOver(const World& world)
{
    return world.state().finale
        && std::ranges::none_of(world.scenario().unitIds(), [&](UnitId unit) { return willAct(world, unit); });
}

void closeTurn(World& world, TurnEnded ending, Events& events)
{
    world.mutableUnit(ending.unit).timer = ending.delayed ? world.rules().delayTimer : 0;
    world.mutableState().turn.reset();
    world.mutableUnit(ending.unit).hasLastTurn = false;
    world.report(events, ending);
    if (isFinalTurnOver(world))
        endBattle(world, outcomeByScores(world), events);
    else if (world.state().turnsBegun >= world.rules().turnLimit)
        endBattle(world, {std::nullopt, EndReason::TurnLimit}, events);
}

} // namespace

std::vector<OrderEntry> order(const World& world)
{
    std::vector<UnitId> units(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
    // A tester can change timers during a turn, and the unit in that turn still comes first.
    const auto isToAct = [&](UnitId unit) { return turnOf(world, unit) != nullptr || willAct(world, unit); };
    std::ranges::sort(units, {}, [&](UnitId unit) {
        return std::tuple(turnOf(world, unit) == nullptr, !isToAct(unit), world.isKnockedOut(unit),
                          world.isFaceDown(unit), isToAct(unit) ? precedenceOf(world, unit) : Precedence{}, unit);
    });

    std::vector<OrderEntry> entries;
    entries.reserve(units.size());
    for (const UnitId unit : units) {
        const int ticks = isToAct(unit) ? precedenceOf(world, unit).ticks : never;
        entries.push_back({unit, ticks == never ? std::nullopt : std::optional(std::max(0, ticks))});
    }
    return entries;
}

Allowance allowanceOf(const World& world, UnitId unit)
{
    const Turn* turn = turnOf(world, unit);
    return turn != nullptr ? Allowance{!turn->moved, !turn->acted} : Allowance{};
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const NextTurn& /*command*/)
{
    return world.state().turn ? std::optional(Refusal::TurnInProgress) : std::nullopt;
}

std::optional<Refusal> check(const World& world, Reach& reach, const Move& command)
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

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const TakeBack& command)
{
    if (const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true}))
        return refusal;
    const Turn& turn = *turnOf(world, command.unit);
    return turn.moved ? checkStop(world, world.grid().tileAt(turn.startedAt)) : Refusal::NoMoveToTakeBack;
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const Attack& command)
{
    if (const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true}))
        return refusal;
    return checkTarget(world, command.unit, world.cellOf(command.unit), command.target);
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const EndTurn& command)
{
    return checkAllowance(world, command.unit, {.move = false, .action = false});
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const Delay& command)
{
    return checkAllowance(world, command.unit, {.move = true, .action = true});
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const Talk& command)
{
    if (const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true}))
        return refusal;
    return sandtable::check(world, command);
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const Flip& command)
{
    if (const auto refusal = checkAllowance(world, command.unit, {.move = false, .action = true}))
        return refusal;
    return checkFlip(world, command);
}

std::optional<Refusal> check(const World& world, Reach& /*reach*/, const Knock& command)
{
    if (const auto refusal = checkKnock(world, world.sideOf(command.unit)))
        return refusal;
    return checkAllowance(world, command.unit, {.move = true, .action = true});
}

void carryOut(World& world, const NextTurn& /*command*/, Events& events)
{
    if (!world.scenario().reserves().empty())
        flipForFree(world, events);
    if (isFinalTurnOver(world)) {
        endBattle(world, outcomeByScores(world), events);
        return;
    }

    Precedence first{never, 0, never};
    UnitId next{};
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!willAct(world, unit))
            continue;
        if (const Precedence precedence = precedenceOf(world, unit); precedence < first) {
            first = precedence;
            next = unit;
        }
    }
    // A last turn is owed even to a unit whose timer would never fill.
    if (first.ticks == never && !world.state().finale) {
        endBattle(world, {std::nullopt, EndReason::NobodyCanAct}, events);
        return;
    }
    if (first.ticks > 0 && first.ticks != never)
        runTicks(world, first.ticks);

    State& state = world.mutableState();
    state.turn = Turn{next, world.cellOf(next)};
    world.report(events, TurnStarted{next, ++state.turnsBegun});
    lookAround(world, next, events);
}

void carryOut(World& world, Reach& reach, const Move& command, Events& events)
{
    const Cell cell = world.grid().cellAt(command.to);
    reach.search(world, command.unit);
    Turn& turn = currentTurn(world);
    turn.facedAtFirst =
        std::exchange(world.mutableUnit(command.unit).facing, command.to - world.grid().tileAt(reach.stepBefore(cell)));
    turn.moved = true;
    turn.startedAt = world.cellOf(command.unit);
    world.report(events, Moved{command.unit, world.tileOf(command.unit), command.to});
    world.place(command.unit, cell);
    lookAround(world, std::nullopt, events);
}

void carryOut(World& world, const TakeBack& command, Events& events)
{
    Turn& turn = currentTurn(world);
    turn.moved = false;
    world.place(command.unit, turn.startedAt);
    world.mutableUnit(command.unit).facing = std::exchange(turn.facedAtFirst, {});
    world.report(events, MoveTakenBack{command.unit, world.tileOf(command.unit)});
}

void carryOut(World& world, const Attack& command, Events& events)
{
    currentTurn(world).acted = true;
    resolveAttack(world, command.unit, command.target, events);
}

void carryOut(World& world, const EndTurn& command, Events& events)
{
    closeTurn(world, {command.unit, false}, events);
}

void carryOut(World& world, const Delay& command, Events& events)
{
    closeTurn(world, {command.unit, true}, events);
}

void carryOut(World& world, const Talk& command, Events& events)
{
    currentTurn(world).acted = true;
    sandtable::carryOut(world, command, events);
}

void carryOut(World& world, const Flip& command, Events& events)
{
    currentTurn(world).acted = true;
    flip(world, command.target, events);
}

void carryOut(World& world, const Knock& command, Events& events)
{
    knock(world, command.unit, events);
    closeTurn(world, {command.unit, false}, events);
}

void dropFallenUnit(World& world, Events& events)
{
    if (const std::optional<Turn> turn = world.state().turn; turn && !world.isStanding(turn->unit))
        closeTurn(world, {turn->unit, false}, events);
}

} // namespace sandtable::turns
