#include "core/battle/real_time_clock.h"

#include "core/base/per_thread.h"
#include "core/battle/dispatch.h"
#include "core/battle/rounds.h"
#include "core/rules/actions/board_effects.h"
#include "core/rules/actions/performance.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/movement/movement.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/outcome.h"
#include "core/rules/objectives/waves.h"
#include "core/rules/perception/hostility.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <tuple>
#include <utility>

namespace sandtable::realtime {
namespace {

Tick later(const World& world, int ms)
{
    return static_cast<Tick>(countOf(world.state().tick) + ticksIn(ms));
}

int ticksUntil(const World& world, Tick tick)
{
    return static_cast<int>(countOf(tick) - countOf(world.state().tick));
}

// The unit takes the next cell of its route, and the body that lay there takes the unit's.
void dragBodyBack(World& world, UnitId unit, Events& events)
{
    const Cell here = world.cellOf(unit);
    const Cell next = world.stride(unit).route.back();
    const UnitId body = world.occupant(next).value();
    world.report(events, Moved{unit, world.tileOf(unit), world.grid().tileAt(next)});
    world.report(events, Placed{body, world.tileOf(unit)});
    world.reserve(unit, next);
    world.place(body, here);
    // Lifting the body marked its cell as empty.
    world.reserve(unit, next);
}

// Reserves the next free cell of the route. Allies and bodies before it are crossed in one leg.
bool beginLeg(World& world, UnitId unit, Events& events)
{
    const std::vector<Cell>& route = world.stride(unit).route;
    bool crossesAlly = false;
    for (auto cell = route.rbegin();
         cell != route.rend() && world.mayEnter(unit, *cell) && !world.gridFor(unit).blocksMovement(*cell); ++cell) {
        const std::optional<UnitId> other = world.occupant(*cell);
        if (other && barsTheWay(world, world.sideOf(unit), *other)) {
            world.mutableActivity(unit).stride.blockedBy = other;
            if (cell == route.rbegin() || crossesAlly)
                return false;
            // Nobody can stop on a body, so one in a doorway would keep two opponents apart for ever.
            dragBodyBack(world, unit, events);
            return true;
        }
        if (other) {
            crossesAlly = crossesAlly || world.isStanding(*other);
            continue;
        }
        world.report(events, Moved{unit, world.tileOf(unit), world.grid().tileAt(*cell)});
        world.reserve(unit, *cell);
        return true;
    }
    return false;
}

// In this tick, towards the next cell of its route.
inline int gainOf(const World& world, UnitId unit)
{
    const Stride& stride = world.stride(unit);
    const Alert alert = world.unit(unit).mind.alert;
    const bool strolls = !stride.isOrdered && (alert == Alert::Calm || alert == Alert::Wary);
    const int gain =
        fineLength((strolls ? world.spec(unit).pace.patrolTilesPerSecond : world.paceOf(unit)) / ticksPerSecond);
    const int cost = world.gridFor(unit).stepCost(stride.from, stride.route.back());
    return cost > 1 ? gain / cost : gain;
}

// Without traits, one that stays within its step meets nobody, so it needs no place in the tick's order.
inline bool walksOnAlone(World& world, UnitId unit)
{
    Stride& stride = world.mutableActivity(unit).stride;
    if (world.arsenal().hasMechanics || !world.isBetweenTiles(unit))
        return false;
    const int progress = stride.progress + gainOf(world, unit);
    if (progress >= world.grid().freeDistance(stride.from, stride.route.back()))
        return false;
    stride.progress = progress;
    world.mutableUnit(unit).facing = world.grid().tileAt(stride.route.back()) - world.grid().tileAt(stride.from);
    return true;
}

void walk(World& world, UnitId unit, Events& events)
{
    UnitState& state = world.mutableUnit(unit);
    Stride& stride = world.mutableActivity(unit).stride;
    stride.progress += gainOf(world, unit);
    while (!stride.route.empty() && (world.isBetweenTiles(unit) || beginLeg(world, unit, events))) {
        const Cell next = stride.route.back();
        if (world.arsenal().awaits(Moment::BeforeStep) && !std::exchange(stride.isAnnounced, true)) {
            announce(world, Moment::BeforeStep, {.self = unit, .passing = stride.from, .next = next});
            if (runAgenda(world, events); stride.route.empty())
                break;
        }
        const int length = world.grid().freeDistance(stride.from, next);
        state.facing = world.grid().tileAt(next) - world.grid().tileAt(stride.from);
        if (stride.progress < length)
            return;
        stride.progress -= length;
        stride.from = next;
        stride.route.pop_back();
        // What the last step sets off must find the unit on its tile, with no step under way.
        if (stride.route.empty())
            stride.progress = 0;
        stride.isAnnounced = false;
        if (world.arsenal().hasMechanics)
            announce(world, Moment::Step, {.self = unit, .passing = next});
        else if (!world.grid().isPlain())
            treadOn(world, unit, next);
        runAgenda(world, events);
    }
    world.halt(unit);
}

void landAbility(World& world, UnitId user, UnitId target, Events& events)
{
    const Blow& blow = world.blow(user);
    const ActionId ability = blow.ability.value();
    const bool hasArea = world.arsenal()[ability].hasArea() || !world.arsenal()[ability].atAim.isEmpty();
    const Cast cast{user, ability, world.cellOf(user), hasArea ? blow.aim : world.cellOf(target)};
    if (hasArea || (!checkSubject(world, user, ability, target) && !checkAim(world, cast)))
        resolveCast(world, cast, events);
    else
        world.report(events, Missed{user, target, {}, std::nullopt, true});
}

template <typename Test>
std::span<const UnitId> drawOrder(const World& world, Scratch& scratch, std::uint64_t round, Test isDue)
{
    scratch.due.clear();
    for (const UnitId unit : world.scenario().unitIds())
        if (isDue(unit, world.state().activities[indexOf(unit)]))
            scratch.due.push_back(unit);
    if (scratch.due.size() > 1)
        shuffle(world, scratch.due, round);
    return scratch.due;
}

std::optional<Refusal> checkFit(const World& world, UnitId unit)
{
    if (!world.isFighter(unit))
        return world.isStanding(unit) ? Refusal::IsAProp : Refusal::UnitKnockedOut;
    return world.isStunned(unit) ? std::optional(Refusal::Stunned) : std::nullopt;
}

std::optional<Refusal> checkHandsFree(const World& world, UnitId unit)
{
    if (const auto refusal = checkFit(world, unit))
        return refusal;
    const Blow& blow = world.blow(unit);
    if (blow.target)
        return Refusal::AlreadyAttacking;
    return blow.readyAt > world.state().tick ? std::optional(Refusal::CoolingDown) : std::nullopt;
}

Blow& beginBlow(World& world, UnitId unit, UnitId target)
{
    const Pace& pace = world.spec(unit).pace;
    return world.mutableActivity(unit).blow = {.target = target,
                                               .swingsAt = later(world, pace.windUpMs),
                                               .landsAt = later(world, std::max(1, pace.windUpMs + pace.swingMs))};
}

void beginCast(World& world, const Cast& cast, Events& events)
{
    Blow& blow = beginBlow(world, cast.unit, world.occupant(cast.aim).value_or(cast.unit));
    blow.ability = cast.ability;
    blow.aim = cast.aim;
    spend(world, cast, events);
    pay(world, cast.unit, world.arsenal()[cast.ability].costs, events);
}

std::optional<Refusal> checkRoute(const World& world, UnitId unit, Tile to)
{
    if (const auto refusal = checkFit(world, unit))
        return refusal;
    if (const auto refusal = checkStop(world, unit, to); refusal && refusal != Refusal::Occupied)
        return refusal;
    return world.canWalkTo(unit, world.grid().cellAt(to)) ? std::nullopt : std::optional(Refusal::NoRoute);
}

// The leg in progress is finished first, since its end is reserved.
void plan(World& world, Scratch& scratch, UnitId unit, Tile to)
{
    Stride& stride = world.mutableActivity(unit).stride;
    stride.goal = world.grid().cellAt(to);
    stride.blockedBy.reset();
    scratch.routes.find(world, unit, stride.goal, scratch.route);
    if (world.isBetweenTiles(unit))
        scratch.route.insert(scratch.route.end(),
                             std::ranges::find(stride.route.rbegin(), stride.route.rend(), world.cellOf(unit)).base()
                                 - 1,
                             stride.route.end());
    stride.route.assign(scratch.route.begin(), scratch.route.end());
    stride.replanAt = later(world, world.spec(unit).pace.repathMs);
}

// Rolled whoever plays the target, so that a person's fight has the same luck as the AI's.
void telegraph(World& world, UnitId attacker, UnitId target)
{
    const Pace& pace = world.spec(target).pace;
    Luck wits = world.witsOf(target);
    const bool notices = wits.passes({pace.dodgeChance});
    const int spread = wits.scaledBelow(2 * pace.reactionSpreadMs + 1) - pace.reactionSpreadMs;
    world.mutableActivity(attacker).blow.noticedAt =
        notices ? std::optional(later(world, std::max(0, pace.reactionMs + spread))) : std::nullopt;
}

// The rule of each command: why it is refused, and what it does.

std::optional<Refusal> refusalOf(const World& /*world*/, const NextTurn& /*command*/)
{
    return std::nullopt;
}

std::optional<Refusal> refusalOf(const World& world, const Move& command)
{
    if (const auto refusal = checkRoute(world, command.unit, command.to))
        return refusal;
    if (!world.mayEnter(command.unit, world.grid().cellAt(command.to)))
        return Refusal::OutsideItsRoom;
    return command.to == world.tileOf(command.unit) ? std::nullopt : checkStop(world, command.unit, command.to);
}

std::optional<Refusal> refusalOf(const World& world, const Steer& command)
{
    return checkRoute(world, command.unit, command.to);
}

std::optional<Refusal> refusalOf(const World& world, const Attack& command)
{
    return checkAttack(world, command);
}

std::optional<Refusal> refusalOf(const World& world, const Use& command)
{
    const auto refusal = checkHandsFree(world, command.unit);
    return refusal ? refusal : checkCast(world, command);
}

std::optional<Refusal> refusalOf(const World& world, const UseAt& command)
{
    const auto refusal = checkHandsFree(world, command.unit);
    return refusal ? refusal : checkCast(world, command);
}

std::optional<Refusal> refusalOf(const World& world, const Talk& command)
{
    if (const auto refusal = checkFit(world, command.unit))
        return refusal;
    return world.blow(command.unit).target ? Refusal::AlreadyAttacking : sandtable::check(world, command);
}

// One tick: steps, then the blows that are due, then the objective, then what each unit notices.
void obey(World& world, Scratch& scratch, const NextTurn& /*command*/, Events& events)
{
    const bool endsRound = world.arsenal().hasMechanics && countOf(later(world, tickMs)) % ticksPerSecond == 0;
    if (endsRound)
        closeRound(world, events);
    const Tick now = world.mutableState().tick = later(world, tickMs);
    if (endsRound)
        openRound(world, events);
    const auto walks = [&](UnitId unit, const Activity& doing) {
        return !doing.stride.route.empty() && !doing.blow.target && !walksOnAlone(world, unit);
    };
    // A trigger may have stopped one that was due.
    for (const UnitId unit : drawOrder(world, scratch, 0, walks))
        if (!world.stride(unit).route.empty())
            walk(world, unit, events);
    const auto lands = [&](UnitId /*unit*/, const Activity& doing) {
        return doing.blow.target && doing.blow.landsAt <= now;
    };
    for (const UnitId unit : drawOrder(world, scratch, 1, lands)) {
        land(world, unit, events);
        runAgenda(world, events);
    }
    if (!world.state().impending.empty())
        landImpending(world, events);
    if (!world.state().fault)
        tickStatuses(world, events);

    if (world.scenario().plot().unfolds() && !world.state().fault) {
        trackObjectives(world, 1);
        callWaves(world);
        admitWaves(world, events);
        runAgenda(world, events);
    }

    const Rules& rules = world.rules();
    std::optional<Outcome> outcome = judge(world);
    if (!outcome && countOf(now) >= std::int64_t{rules.timeLimitSeconds} * ticksPerSecond)
        outcome = Outcome{std::nullopt, EndReason::TimeLimit};
    if (outcome) {
        endBattle(world, *outcome, events);
        return;
    }
    for (const UnitId unit : world.scenario().watchers())
        perceive(world, unit, 1, events);
}

void obey(World& world, Scratch& scratch, const Move& command, Events& /*events*/)
{
    plan(world, scratch, command.unit, command.to);
    Stride& stride = world.mutableActivity(command.unit).stride;
    stride.isOrdered = !stride.route.empty();
}

void obey(World& world, Scratch& scratch, const Steer& command, Events& /*events*/)
{
    plan(world, scratch, command.unit, command.to);
    world.mutableActivity(command.unit).stride.isOrdered = false;
}

void obey(World& world, Scratch& /*scratch*/, const Attack& command, Events& events)
{
    const ActionId weapon = weaponFor(world, command);
    beginBlow(world, command.unit, command.target).weapon = weapon;
    if (world.spec(command.unit).pace.windUpMs > 0)
        telegraph(world, command.unit, command.target);
    world.report(events, WindUp{command.unit, command.target});
    pay(world, command.unit, world.arsenal()[weapon].costs, events);
}

void obey(World& world, Scratch& /*scratch*/, const Use& command, Events& events)
{
    beginCast(world, castOf(world, command), events);
}

void obey(World& world, Scratch& /*scratch*/, const UseAt& command, Events& events)
{
    beginCast(world, castOf(world, command), events);
}

void obey(World& world, Scratch& /*scratch*/, const Talk& command, Events& events)
{
    sandtable::carryOut(world, command, events);
}

} // namespace

void land(World& world, UnitId attacker, Events& events)
{
    Blow& blow = world.mutableActivity(attacker).blow;
    // Knocked out earlier in this tick, or the battle is about to end.
    if (!blow.target || world.state().fault)
        return;
    const UnitId target = *std::exchange(blow.target, std::nullopt);
    blow.readyAt = later(world, world.spec(attacker).pace.cooldownMs);
    if (blow.ability) {
        landAbility(world, attacker, target, events);
    } else if (!checkReach(world, attacker, world.arsenal()[blow.weapon].weapon.value(), target)) {
        resolveAttack(world, attacker, blow.weapon, target, events);
    } else {
        world.report(events, Missed{attacker, target, {}, std::nullopt, true});
        provoke(world, target, attacker, events);
    }
}

AttackProgress progressOf(const World& world, UnitId unit)
{
    const Blow& blow = world.blow(unit);
    const Pace& pace = world.spec(unit).pace;
    const auto share = [](int left, int ms) { return 1 - static_cast<double>(left) / std::max(1, ticksIn(ms)); };
    if (blow.target) {
        const int left = ticksUntil(world, blow.landsAt);
        const int windUpLeft = ticksUntil(world, blow.swingsAt);
        return windUpLeft > 0 ? AttackProgress{Phase::WindUp, left, share(windUpLeft, pace.windUpMs)}
                              : AttackProgress{Phase::Swing, left, share(left, pace.swingMs)};
    }
    const int left = ticksUntil(world, blow.readyAt);
    return left > 0 ? AttackProgress{Phase::Cooldown, left, share(left, pace.cooldownMs)} : AttackProgress{};
}

std::vector<UnitId> order(const World& world)
{
    std::vector<UnitId> units(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
    std::erase_if(units, [&](UnitId unit) { return world.isSpare(unit) || world.spec(unit).isProp; });
    std::ranges::sort(units, {}, [&](UnitId unit) {
        const AttackProgress progress = progressOf(world, unit);
        return std::tuple(world.isKnockedOut(unit), world.isAway(unit), progress.phase > Phase::Swing,
                          progress.ticksLeft, unit);
    });
    return units;
}

double attackRange(const UnitSpec& unit)
{
    return unit.weapon.maxRange + unit.pace.lunge;
}

std::optional<Refusal> checkStrike(const World& world, UnitId attacker, Point targetPoint, Cell targetCell)
{
    const std::vector<ActionId>& weapons = world.scenario().unit(attacker).weapons;
    const auto refusal = checkLunge(world, attacker, world.spec(attacker).weapon, targetPoint, targetCell);
    for (const ActionId other : std::span(weapons).subspan(refusal ? 1 : weapons.size()))
        if (!checkLunge(world, attacker, world.arsenal()[other].weapon.value(), targetPoint, targetCell))
            return std::nullopt;
    return refusal;
}

std::optional<Refusal> checkStrike(const World& world, UnitId attacker, UnitId target)
{
    if (const auto refusal = checkVictim(world, attacker, target))
        return refusal;
    return checkStrike(world, attacker, world.pointOf(target), world.cellOf(target));
}

std::optional<UnitId> markedTarget(const World& world, UnitId unit)
{
    std::optional<UnitId> marked;
    const auto rank = [&](UnitId other) {
        return std::pair(!world.isHostile(other), squaredDistance(world.pointOf(unit), world.pointOf(other)));
    };
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
        if (world.isStanding(unit) && !checkStrike(world, unit, other) && (!marked || rank(other) < rank(*marked)))
            marked = other;
    return marked;
}

void shuffle(const World& world, std::vector<UnitId>& units, std::uint64_t round)
{
    if (units.size() < 2)
        return;
    const auto tick = static_cast<std::uint64_t>(countOf(world.state().tick));
    const std::uint64_t draw = scramble(world.state().orderSeed + 4 * tick + round);
    // Kept, since this is done at every tick.
    auto& lots = perThread<std::vector<std::pair<std::uint64_t, UnitId>>, struct KeptLots>();
    lots.clear();
    for (const UnitId unit : units)
        lots.emplace_back(scramble(draw + world.scenario().unit(unit).diceStream), unit);
    std::ranges::sort(lots);
    std::ranges::copy(lots | std::views::values, units.begin());
}

std::optional<Refusal> checkAttack(const World& world, const Attack& command)
{
    const auto refusal = checkHandsFree(world, command.unit);
    return refusal ? refusal : checkAttackOrder(world, command);
}

std::optional<Refusal> check(const World& world, const Command& command)
{
    return checkUnder<UsedBy::RealTime>(world, command, [&](const auto& given) { return refusalOf(world, given); });
}

void carryOut(World& world, Scratch& scratch, const Command& command, Events& events)
{
    carryOutUnder<UsedBy::RealTime>(world, command, events,
                                    [&](const auto& given) { obey(world, scratch, given, events); });
}

} // namespace sandtable::realtime
