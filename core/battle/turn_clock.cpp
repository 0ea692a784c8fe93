#include "core/battle/turn_clock.h"

#include "core/base/strings.h"
#include "core/battle/dispatch.h"
#include "core/battle/rounds.h"
#include "core/grid/shapes.h"
#include "core/model/limits.h"
#include "core/rules/actions/performance.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/walking.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/knock/reserves.h"
#include "core/rules/knock/scores.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"
#include "core/rules/perception/hostility.h"

#include <fmt/format.h>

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

inline std::optional<Refusal> checkHasTurn(const World& world, UnitId unit)
{
    if (world.isFaceDown(unit))
        return Refusal::UnitFaceDown;
    if (turnOf(world, unit) == nullptr)
        return world.isKnockedOut(unit) ? Refusal::UnitKnockedOut
                                        : (world.spec(unit).isProp ? Refusal::IsAProp : Refusal::NotItsTurn);
    return std::nullopt;
}

inline std::optional<Refusal> checkCanPay(const World& world, UnitId unit, const Costs& costs)
{
    const auto refusal = checkHasTurn(world, unit);
    return refusal ? refusal : checkCosts(world, unit, costs);
}

// For what must be the turn's first order.
std::optional<Refusal> checkUntouched(const World& world, UnitId unit)
{
    if (const auto refusal = checkHasTurn(world, unit))
        return refusal;
    const Turn& turn = *turnOf(world, unit);
    if (turn.moved || turn.acted)
        return turn.moved ? Refusal::AlreadyMoved : Refusal::AlreadyActed;
    return std::nullopt;
}

const Costs& oneAction()
{
    static const Costs costs{{ResourceId::Action}};
    return costs;
}

[[gnu::cold]] void failAsEndless(World& world, UnitId unit, std::string_view path)
{
    world.fail(errorAt(std::string(path),
                       fmt::format("{} could go on giving this order, and the limit is {} in a turn; let it cost "
                                   "something that runs out sooner and is not given back",
                                   inQuotes(world.spec(unit).id), limits::ordersInATurn)));
}

// Effects may give back what an order costs, so the orders of a turn are counted too.
inline void payFor(World& world, UnitId unit, const Costs& costs, std::string_view path, Events& events)
{
    pay(world, unit, costs, events);
    if (++currentTurn(world).orders > limits::ordersInATurn)
        failAsEndless(world, unit, path);
}

inline void payForDeed(World& world, UnitId unit, ActionId action, Events& events)
{
    currentTurn(world).acted = true;
    payFor(world, unit, world.arsenal()[action].costs, world.arsenal()[action].path, events);
}

inline void takeTurn(World& world, UnitId unit)
{
    world.mutableState().turn = Turn{unit, world.cellOf(unit)};
    if (!std::exchange(world.mutableUnit(unit).isRefilled, true))
        refill(world, unit, Period::Turn);
}

// True if that has ended the battle.
bool settleAgenda(World& world, Events& events)
{
    runAgenda(world, events);
    refreshPaces(world);
    callWaves(world);
    if (const std::optional<Outcome> outcome = judge(world))
        endBattle(world, *outcome, events);
    return world.state().outcome.has_value();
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
    ++world.mutableUnit(unit).turnsEnded;
    world.mutableUnit(unit).hasSuffered = world.mutableUnit(unit).isRefilled = false;
    if (!world.state().afflictions.empty())
        ageStatuses(world, unit, StatusEnd::TurnEnd, events);
}

void closeTurn(World& world, TurnEnded ending, Events& events)
{
    if (world.arsenal().awaits(Moment::TurnEnd) && !ending.delayed && world.isStanding(ending.unit)) {
        announce(world, Moment::TurnEnd, {ending.unit});
        if (settleAgenda(world, events))
            return;
    }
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

// Statuses and triggers act as a turn begins, and may end the turn or the battle.
inline void openTurn(World& world, UnitId unit, Events& events)
{
    if (world.state().afflictions.empty() && !world.arsenal().hasMechanics)
        return;
    if (!std::exchange(world.mutableUnit(unit).hasSuffered, true)) {
        if (world.arsenal().hasMechanics)
            ageStatuses(world, unit, StatusEnd::TurnStart, events);
        announce(world, Moment::TurnStart, {unit});
    }
    runAgenda(world, events);
    if (world.isStunned(unit))
        world.report(events, TurnLost{unit});
    if (settleAgenda(world, events))
        return;
    // What went before its first order does not keep a move from being taken back.
    currentTurn(world) = {unit, world.cellOf(unit)};
    if (world.isStunned(unit) || !world.isStanding(unit))
        closeTurn(world, {unit, false}, events);
}

// A move that is split is paid for by the part that uses up the last of it.
inline void payForMove(World& world, const Reach& reach, UnitId unit, Cell to, Events& events)
{
    const int left = world.rules().board.splitMoves ? reach.arrivalAt(to).movesLeft : 0;
    currentTurn(world).spent = left > 0 ? world.movementOf(unit) - left : 0;
    if (left == 0)
        payFor(world, unit, world.arsenal().moveCosts, "rules.moveCosts", events);
}

void useAbility(World& world, const Cast& cast, Events& events)
{
    turnToAct(world, cast.unit, cast.aim);
    spend(world, cast, events);
    payForDeed(world, cast.unit, cast.ability, events);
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
    if (world.arsenal().hasMechanics && settleAgenda(world, events))
        return;
    if (!world.scenario().reserves().empty())
        flipForFree(world, events);
    if (isFinalTurnOver(world))
        endBattle(world, outcomeByScores(world), events);
}

// How long time may run before a wave, an objective, a round or a delayed ability needs it to stop.
int ticksToNextStop(const World& world, int ticksToTurn)
{
    std::int64_t ticks = std::min<std::int64_t>(
        {ticksToTurn, ticksToNextWave(world).value_or(never), ticksToNextObjective(world).value_or(never)});
    if (world.scenario().hasRounds() || !world.arsenal().hasMechanics)
        return static_cast<int>(ticks);
    ticks = std::min(ticks, ticksToNextLanding(world).value_or(never));
    if (ticks != never && marksRounds(world.arsenal()))
        ticks = std::min(ticks, world.roundLength() - countOf(world.state().tick) % world.roundLength());
    return static_cast<int>(ticks);
}

void passTime(World& world, int ticks, Events& events)
{
    const bool endsRound =
        world.arsenal().hasMechanics && (countOf(world.state().tick) + ticks) % world.roundLength() == 0;
    if (endsRound)
        closeRound(world, events);
    runTicks(world, ticks, events);
    if (endsRound)
        openRound(world, events);
    landImpending(world, events);
    trackObjectives(world, ticks);
}

// Lets time pass until somebody is ready. Empty if the battle ends first.
std::optional<UnitId> awaitNextUnit(World& world, Events& events)
{
    for (bool isRoundStart = world.state().turnsBegun == 0;; isRoundStart = true) {
        if (unfold(world, isRoundStart, events); world.state().outcome)
            return std::nullopt;
        const NextToAct next = nextToAct(world);
        // A last turn is owed even to a unit whose timer would never fill.
        if (next.precedence.ticks <= 0 || (next.precedence.ticks == never && world.state().finale))
            return next.unit;
        const bool mayStop = world.scenario().plot().unfolds() || world.arsenal().hasMechanics;
        const int ticks = mayStop ? ticksToNextStop(world, next.precedence.ticks) : next.precedence.ticks;
        if (ticks == never) {
            endBattle(world, {std::nullopt, EndReason::NobodyCanAct}, events);
            return std::nullopt;
        }
        if (!mayStop) {
            runTicks(world, ticks, events);
            return next.unit;
        }
        passTime(world, ticks, events);
    }
}

// The rule of each command: why it is refused, and what it does.

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const NextTurn& /*command*/)
{
    return world.state().turn ? std::optional(Refusal::TurnInProgress) : std::nullopt;
}

std::optional<Refusal> refusalOf(const World& world, Reach& reach, const Move& command)
{
    if (const auto refusal = checkCanPay(world, command.unit, world.arsenal().moveCosts))
        return refusal;
    if (const auto refusal = checkStop(world, command.unit, command.to))
        return refusal;
    if (!world.mayEnter(command.unit, world.grid().cellAt(command.to)))
        return Refusal::OutsideItsRoom;
    reach.search(world, command.unit);
    return reach.contains(world.grid().cellAt(command.to)) ? std::nullopt : std::optional(Refusal::OutOfReach);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const TakeBack& command)
{
    if (const auto refusal = checkHasTurn(world, command.unit))
        return refusal;
    const Turn& turn = *turnOf(world, command.unit);
    if (turn.acted)
        return Refusal::AlreadyActed;
    if (turn.isCommitted)
        return Refusal::MoveIsFinal;
    return turn.moved ? checkStop(world, command.unit, world.grid().tileAt(turn.startedAt)) : Refusal::NoMoveToTakeBack;
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Attack& command)
{
    const auto refusal = checkHasTurn(world, command.unit);
    return refusal ? refusal : checkAttackOrder(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const EndTurn& command)
{
    return checkHasTurn(world, command.unit);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Face& command)
{
    if (world.rules().board.facing != FacingRule::Chosen)
        return Refusal::FacingIsNotChosen;
    if (const auto refusal = checkHasTurn(world, command.unit))
        return refusal;
    // A unit at the rim may face outwards.
    if (!Region{{-1, -1}, {world.grid().width(), world.grid().height()}}.contains(command.to))
        return Refusal::OffTheMap;
    return world.grid().isUnder(world.footprintOf(command.unit), world.grid().cellAt(command.to))
        ? std::optional(Refusal::NoWayToFace)
        : std::nullopt;
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Delay& command)
{
    if (world.unit(command.unit).round == RoundStatus::Delayed)
        return Refusal::AlreadyDelayed;
    return checkUntouched(world, command.unit);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Talk& command)
{
    const auto refusal = checkCanPay(world, command.unit, oneAction());
    return refusal ? refusal : sandtable::check(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Flip& command)
{
    const auto refusal = checkCanPay(world, command.unit, oneAction());
    return refusal ? refusal : checkFlip(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const Knock& command)
{
    if (const auto refusal = checkKnock(world, world.sideOf(command.unit)))
        return refusal;
    return checkUntouched(world, command.unit);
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
    const auto refusal = checkHasTurn(world, command.unit);
    return refusal ? refusal : checkCast(world, command);
}

std::optional<Refusal> refusalOf(const World& world, Reach& /*reach*/, const UseAt& command)
{
    const auto refusal = checkHasTurn(world, command.unit);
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
        takeTurn(world, *next);
        world.report(events, TurnStarted{*next, ++state.turnsBegun});
        lookAround(world, next, events);
        openTurn(world, *next, events);
    }
}

void obey(World& world, Reach& reach, const Move& command, Events& events)
{
    const Cell cell = world.grid().cellAt(command.to);
    reach.search(world, command.unit);
    Turn& turn = currentTurn(world);
    turn.facedAtFirst = world.unit(command.unit).facing;
    // Only a turn's one move can be taken back, and only if its whole cost is known to come back with it.
    turn.isCommitted = std::exchange(turn.moved, true) || turn.isCommitted
        || std::ranges::any_of(world.arsenal().moveCosts, &Cost::takesAll);
    turn.startedAt = world.cellOf(command.unit);
    payForMove(world, reach, command.unit, cell, events);
    walkTo(world, reach, command.unit, cell, events);
    // A zone that is entered stays entered, and a wave that is called stays called.
    turn.isCommitted = turn.isCommitted || std::ranges::any_of(world.scenario().plot().zones, [&](const Zone& zone) {
                           return zone.spec.startFor.empty()
                               && (zone.contains(cell) || world.standsOnAny(command.unit, [&](Cell under) {
                                      return zone.contains(under);
                                  }));
                       });
    lookAround(world, std::nullopt, events);
}

void obey(World& world, Reach& /*reach*/, const TakeBack& command, Events& events)
{
    Turn& turn = currentTurn(world);
    turn.moved = false;
    turn.steps = turn.orders = 0;
    if (std::exchange(turn.spent, 0) == 0)
        for (const Cost& cost : world.arsenal().moveCosts)
            world.stock(command.unit, cost.resource) += cost.amount;
    world.place(command.unit, turn.startedAt);
    world.mutableUnit(command.unit).facing = std::exchange(turn.facedAtFirst, {});
    world.report(events, MoveTakenBack{command.unit, world.tileOf(command.unit)});
}

void obey(World& world, Reach& /*reach*/, const Attack& command, Events& events)
{
    const ActionId weapon = weaponFor(world, command);
    if (world.rules().board.facing != FacingRule::ByStep)
        turnToAct(world, command.unit, world.cellOf(command.target));
    payForDeed(world, command.unit, weapon, events);
    resolveAttack(world, command.unit, weapon, command.target, events);
}

void obey(World& world, Reach& /*reach*/, const EndTurn& command, Events& events)
{
    closeTurn(world, {command.unit, false}, events);
}

void obey(World& world, Reach& /*reach*/, const Face& command, Events& events)
{
    world.mutableUnit(command.unit).facing = headingTo(world, command.unit, command.to);
    world.report(events, Faced{command.unit, facingOf(world.unit(command.unit).facing)});
    closeTurn(world, {command.unit, false}, events);
}

void obey(World& world, Reach& /*reach*/, const Delay& command, Events& events)
{
    closeTurn(world, {command.unit, true}, events);
}

void obey(World& world, Reach& /*reach*/, const Talk& command, Events& events)
{
    currentTurn(world).acted = true;
    pay(world, command.unit, oneAction(), events);
    sandtable::carryOut(world, command, events);
}

void obey(World& world, Reach& /*reach*/, const Flip& command, Events& events)
{
    currentTurn(world).acted = true;
    pay(world, command.unit, oneAction(), events);
    flip(world, command.target, events);
}

void obey(World& world, Reach& /*reach*/, const Knock& command, Events& events)
{
    knock(world, command.unit, events);
    closeTurn(world, {command.unit, false}, events);
}

void obey(World& world, Reach& /*reach*/, const Activate& command, Events& events)
{
    takeTurn(world, command.unit);
    world.report(events, TurnStarted{command.unit, world.state().turnsBegun});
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

Allowance payableIn(const World& world, UnitId unit)
{
    const Arsenal& arsenal = world.arsenal();
    const ScenarioUnit& own = world.scenario().unit(unit);
    const auto isPayable = [&](ActionId action) {
        return unpayableAmong(world, unit, arsenal[action].costs) == nullptr;
    };
    const auto isUsable = [&](ActionId ability) { return isPayable(ability) && !checkReady(world, unit, ability); };
    return {unpayableAmong(world, unit, arsenal.moveCosts) == nullptr,
            stockInTurn(world, unit, ResourceId::Action) > 0 || std::ranges::any_of(own.weapons, isPayable)
                || std::ranges::any_of(own.abilities, isUsable)};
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
    if (const std::optional<Turn> turn = world.state().turn;
        turn && (!world.isStanding(turn->unit) || (world.arsenal().hasMechanics && world.isStunned(turn->unit))))
        closeTurn(world, {turn->unit, false}, events);
}

} // namespace sandtable::turns
