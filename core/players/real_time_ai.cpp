#include "core/players/real_time_ai.h"

#include "core/players/behaviors.h"
#include "core/players/real_time_tactics.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/perception/hostility.h"
#include "core/rules/perception/sight.h"

namespace sandtable {
namespace {

// How far a unit looks for a tile to dodge or back off to.
constexpr int sidestepRadius = 3;
// How long the AI leaves a conversation to the script or the person that began it.
constexpr int longestSilenceMs = 30'000;

enum class Urgency : std::uint8_t { Throttled, AtOnce };

// Paths are throttled: even a goal that has moved waits for the next planning time.
Impulse goTo(const World& world, UnitId unit, Impulse impulse, Cell goal, Urgency urgency = Urgency::Throttled)
{
    const UnitState& state = world.unit(unit);
    const bool isOnItsWay = world.stride(unit).route.empty() ? goal == state.at : goal == world.stride(unit).goal;
    const bool mayPlan = world.stride(unit).replanAt <= world.state().tick
        || (urgency == Urgency::AtOnce && goal != world.stride(unit).goal);
    impulse.goal = goal;
    if (!isOnItsWay && mayPlan && world.areConnected(state.at, goal))
        impulse.order = Steer{unit, world.grid().tileAt(goal)};
    return impulse;
}

Impulse stay(const World& world, UnitId unit, Impulse impulse)
{
    const Stride& stride = world.stride(unit);
    if (!stride.route.empty() && stride.route.front() != world.cellOf(unit))
        impulse.order = Steer{unit, world.tileOf(unit)};
    return impulse;
}

// The nearest free cell in plain view that passes the test; of equals, the farthest from the opponent.
template <typename Test>
std::optional<Cell> sidestep(const World& world, UnitId unit, UnitId opponent, int radius, Test isGood)
{
    const Grid& grid = world.grid();
    const Cell here = world.cellOf(unit);
    std::optional<Cell> best;
    std::pair<int, std::int64_t> bestRank;
    grid.forEachOpenCellAround(here, radius, [&](Cell cell) {
        const Point point = Point::of(grid.tileAt(cell));
        const std::pair rank(grid.freeDistance(here, cell), -squaredDistance(point, world.pointOf(opponent)));
        if ((!best || rank < bestRank) && world.occupant(cell).value_or(unit) == unit && world.mayEnter(unit, cell)
            && isGood(point, cell) && world.areConnected(here, cell) && canSee(world, here, cell)) {
            best = cell;
            bestRank = rank;
        }
    });
    return best;
}

std::optional<Impulse> dodge(const World& world, UnitId unit)
{
    if (world.spec(unit).pace.dodgeChance <= 0)
        return std::nullopt;
    const auto hasNoticed = [&](UnitId attacker) {
        const Blow& blow = world.blow(attacker);
        return blow.target == unit && blow.noticedAt && *blow.noticedAt <= world.state().tick;
    };
    const std::span<const UnitId> rivals = world.scenario().rivalsOf(world.sideOf(unit));
    const auto first = std::ranges::find_if(rivals, hasNoticed);
    if (first == rivals.end())
        return std::nullopt;
    const auto isSafe = [&](Point point, Cell cell) {
        return std::ranges::none_of(rivals, [&](UnitId rival) {
            return hasNoticed(rival) && !realtime::checkStrike(world, rival, point, cell);
        });
    };
    const Impulse impulse{Behavior::Dodge, *first};
    const Stride& stride = world.stride(unit);
    if (!stride.route.empty() && stride.route.front() == stride.goal && !world.occupant(stride.goal)
        && stride.route.size() <= sidestepRadius && isSafe(Point::of(world.grid().tileAt(stride.goal)), stride.goal))
        return goTo(world, unit, impulse, stride.goal);
    const std::optional<Cell> refuge = sidestep(world, unit, *first, sidestepRadius, isSafe);
    return refuge ? std::optional(goTo(world, unit, impulse, *refuge, Urgency::AtOnce)) : std::nullopt;
}

Impulse strikeOrWait(const Battle& battle, UnitId unit, UnitId target)
{
    const Attack attack{unit, target};
    if (!realtime::checkAttack(battle.world(), attack))
        return {Behavior::Strike, target, {}, attack};
    return stay(battle.world(), unit, {Behavior::Strike, target});
}

std::optional<Impulse> fight(const Battle& battle, UnitId unit, UnitId quarry)
{
    const World& world = battle.world();
    const UnitSpec& spec = world.spec(unit);
    const std::optional<Refusal> refusal = realtime::checkStrike(world, unit, quarry);
    const bool isClose = squaredDistance(world.pointOf(unit), world.pointOf(quarry))
        <= squared(fineLength(spec.weapon.maxRange + spec.pace.chaseStop));
    const bool chases = world.unit(unit).mind.alert == Alert::Chasing;
    // Standing still just after planning, it can get no closer, so the lunge must do.
    const Stride& stride = world.stride(unit);
    const bool isHeldUp =
        stride.route.empty() && stride.goal == world.cellOf(quarry) && stride.replanAt > world.state().tick;
    if (!refusal && (isClose || isHeldUp || !chases))
        return strikeOrWait(battle, unit, quarry);
    if (!chases)
        return std::nullopt;

    const Impulse impulse{Behavior::Chase, quarry};
    if (refusal != Refusal::TooNear)
        return goTo(world, unit, impulse, world.cellOf(quarry));
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit)))
        if (!realtime::checkAttack(world, Attack{unit, other}) && isQuarry(world, unit, other))
            return strikeOrWait(battle, unit, other);
    const auto hasRoom = [&](Point point, Cell) {
        return squaredDistance(point, world.pointOf(quarry)) >= squared(fineLength(spec.weapon.minRange));
    };
    const std::optional<Cell> back = sidestep(world, unit, quarry, std::min(spec.weapon.minRange + 1, 8), hasRoom);
    return back ? goTo(world, unit, {Behavior::BackOff, quarry}, *back) : Impulse{Behavior::BackOff, quarry};
}

// Somebody who stands in the only way must be defeated after all.
std::optional<UnitId> blockerOf(const World& world, UnitId unit)
{
    const std::optional<UnitId> blocker = world.stride(unit).blockedBy;
    return blocker && !realtime::checkStrike(world, unit, *blocker) ? blocker : std::nullopt;
}

std::optional<Impulse> followUrge(const Battle& battle, UnitId unit, std::optional<UnitId> quarry)
{
    const World& world = battle.world();
    const bool isFighting = world.scenario().unit(unit).weighsPlans && world.unit(unit).mind.alert == Alert::Chasing;
    const std::optional<Urge> urge = isFighting ? urgeOf(world, unit, quarry) : std::nullopt;
    if (!urge)
        return std::nullopt;
    if (urge->deed)
        return Impulse{urge->behavior, urge->deed->target, {}, urge->deed->orderFor(unit, world.grid())};
    const Impulse impulse{urge->behavior, quarry};
    if (urge->goal == world.cellOf(unit))
        return stay(world, unit, impulse);
    if (urge->goal) {
        const std::optional<UnitId> blocker = blockerOf(world, unit);
        return blocker ? strikeOrWait(battle, unit, *blocker) : goTo(world, unit, impulse, *urge->goal);
    }
    const Point from = world.pointOf(quarry.value());
    const double wanted = tilesBetween(world.pointOf(unit), from) + 1.5;
    const std::optional<Cell> refuge = sidestep(world, unit, *quarry, sidestepRadius,
                                                [&](Point point, Cell) { return tilesBetween(point, from) >= wanted; });
    // With its back to the wall, it fights.
    return refuge ? std::optional(goTo(world, unit, impulse, *refuge)) : std::nullopt;
}

Impulse answer(const World& world, UnitId unit)
{
    const Conversation& open = world.state().conversation.value();
    if (open.talker != unit)
        return {Behavior::Converse, open.talker};
    const Command cued = cuedAnswer(world);
    const bool isItsOwn = open.entrance || !world.scenario().unit(open.listener).rehearsals.empty();
    const int wait = realtime::ticksIn(isItsOwn ? world.rules().choiceMs : longestSilenceMs);
    const bool isDue = countOf(world.state().tick) - countOf(open.offeredAt) >= wait;
    return {Behavior::Converse, open.listener, {}, isDue ? std::optional(cued) : std::nullopt};
}

// An opponent at its heels comes first.
std::optional<Impulse> goAndTalk(const Battle& battle, UnitId unit, std::optional<UnitId> quarry)
{
    const World& world = battle.world();
    const std::optional<Cue> cue = cueFor(world, unit);
    if (!cue || (quarry && world.isHostile(*quarry) && !realtime::checkStrike(world, *quarry, unit)))
        return std::nullopt;
    if (const Talk talk{unit, cue->listener}; !check(world, talk))
        return Impulse{Behavior::Converse, cue->listener, {}, talk};
    if (const std::optional<UnitId> blocker = blockerOf(world, unit); blocker && blocker != cue->listener)
        return strikeOrWait(battle, unit, *blocker);
    return goTo(world, unit, {Behavior::Converse, cue->listener}, world.cellOf(cue->listener));
}

} // namespace

Impulse impulseOf(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    const UnitState& state = world.unit(unit);
    // Even one that does nothing else answers, or it would hold the teller there for ever.
    if (unitToAnswer(world) == unit)
        if (const Impulse impulse = answer(world, unit); impulse.order)
            return impulse;
    if (!world.isFighter(unit) || world.spec(unit).ai.profile == AiProfile::Idle || world.isStunned(unit)
        || world.stride(unit).isOrdered)
        return {};
    if (world.blow(unit).target)
        return {Behavior::Strike, world.blow(unit).target};
    if (world.isHostile(unit) && !isInConversation(world, unit) && isInALapse(world, unit))
        return {Behavior::Mistake};
    if (const std::optional<Impulse> impulse = dodge(world, unit))
        return *impulse;
    if (isInConversation(world, unit))
        return answer(world, unit);
    const std::optional<UnitId> quarry = nearestQuarry(world, unit);
    if (const std::optional<Impulse> impulse = goAndTalk(battle, unit, quarry))
        return *impulse;
    if (const std::optional<Impulse> impulse = followUrge(battle, unit, quarry))
        return *impulse;
    if (const std::optional<Impulse> impulse = quarry ? fight(battle, unit, *quarry) : std::nullopt)
        return *impulse;

    const std::optional<Cell> errand = errandOf(world, unit);
    if (!errand)
        return stay(world, unit, {});
    const Behavior behavior = errandBehaviorOf(world, unit);
    if (const std::optional<UnitId> blocker = behavior == Behavior::SeekExit ? blockerOf(world, unit) : std::nullopt)
        return strikeOrWait(battle, unit, *blocker);
    // On patrol it turns at a waypoint without a pause.
    return goTo(world, unit, {behavior}, *errand,
                world.stride(unit).goal == state.at ? Urgency::AtOnce : Urgency::Throttled);
}

} // namespace sandtable
