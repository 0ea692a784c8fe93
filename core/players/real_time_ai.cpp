#include "core/players/real_time_ai.h"

#include "core/players/appraisal.h"
#include "core/players/behaviors.h"
#include "core/players/detours.h"
#include "core/players/footwork.h"
#include "core/players/real_time_tactics.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {
namespace {

// How long the AI leaves a conversation to the script or the person that began it.
constexpr int longestSilenceMs = 30'000;

// One that has learnt the opponents' tells has two more chances to notice a wind-up.
bool hasReadTheTell(const World& world, UnitId unit, UnitId attacker)
{
    const Pace& pace = world.spec(unit).pace;
    const int windUpMs = world.spec(attacker).pace.windUpMs;
    const Blow& blow = world.blow(attacker);
    const std::int64_t began = countOf(blow.swingsAt) - realtime::ticksIn(windUpMs);
    const std::uint64_t draw =
        scramble(scramble(world.seedOfWhims() + static_cast<std::uint64_t>(began)) + indexOf(attacker));
    const double misses = 1 - pace.dodgeChance / 100;
    return windUpMs > 0 && !blow.ability && countOf(world.state().tick) >= began + realtime::ticksIn(pace.reactionMs)
        && fractionOf(draw) >= misses * misses;
}

std::optional<Impulse> dodge(const World& world, UnitId unit, const Role& role)
{
    if (world.spec(unit).pace.dodgeChance <= 0)
        return std::nullopt;
    const auto hasNoticed = [&](UnitId attacker) {
        const Blow& blow = world.blow(attacker);
        return blow.target == unit
            && ((blow.noticedAt && *blow.noticedAt <= world.state().tick)
                || (role[Habit::Dodge] > 0 && hasReadTheTell(world, unit, attacker)));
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

    if (refusal != Refusal::TooNear)
        return world.scenario().unit(unit).weighsPlans
            ? closeIn(world, unit, quarry)
            : goTo(world, unit, {Behavior::Chase, quarry}, world.cellOf(quarry));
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

std::optional<Impulse> followUrge(const Battle& battle, UnitId unit, const Role& role, std::optional<UnitId> quarry)
{
    const World& world = battle.world();
    const bool isFighting = world.scenario().unit(unit).weighsPlans && world.unit(unit).mind.alert == Alert::Chasing;
    const std::optional<Urge> urge = isFighting ? urgeOf(world, unit, role, quarry) : std::nullopt;
    if (!urge)
        return std::nullopt;
    if (urge->deed)
        return Impulse{urge->behavior, urge->deed->target, {}, urge->deed->orderFor(unit, world.grid())};
    const Impulse impulse{urge->behavior, quarry};
    if (urge->goal == world.cellOf(unit))
        return stay(world, unit, impulse);
    if (urge->goal) {
        const std::optional<UnitId> blocker = blockerOf(world, unit);
        return blocker ? strikeOrWait(battle, unit, *blocker)
                       : travel(world, unit, role, impulse, *urge->goal, urge->zone);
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

// The nearest, unless its plan marks one. With bodies on every exit, even the calm will have to do.
std::optional<UnitId> quarryOf(const World& world, UnitId unit, const Role& role)
{
    for (const std::optional<UnitId> mark : {role.first, role.second})
        if (mark && isQuarry(world, unit, *mark))
            return mark;
    const std::optional<UnitId> nearest = nearestQuarry(world, unit);
    if (!nearest && world.scenario().unit(unit).weighsPlans && areExitsPlugged(world, unit))
        return sparringPartnerOf(world, unit);
    return nearest;
}

Impulse runErrand(const Battle& battle, UnitId unit, const Role& role)
{
    const World& world = battle.world();
    const std::optional<Cell> errand = errandOf(world, unit);
    if (!errand)
        return stay(world, unit, {});
    const Behavior behavior = errandBehaviorOf(world, unit);
    if (const std::optional<UnitId> blocker = behavior == Behavior::SeekExit ? blockerOf(world, unit) : std::nullopt)
        return strikeOrWait(battle, unit, *blocker);
    // On patrol it turns at a waypoint without a pause.
    const Urgency urgency = world.stride(unit).goal == world.cellOf(unit) ? Urgency::AtOnce : Urgency::Throttled;
    return world.scenario().unit(unit).weighsPlans && errand != world.cellOf(unit)
        ? travel(world, unit, role, {behavior}, *errand, nullptr, urgency).value_or(stay(world, unit, {behavior}))
        : goTo(world, unit, {behavior}, *errand, urgency);
}

} // namespace

Impulse impulseOf(const Battle& battle, UnitId unit)
{
    return impulseOf(battle, unit, roleOf(battle.world(), unit, battle.scenario().roles()));
}

Impulse impulseOf(const Battle& battle, UnitId unit, const Role& role)
{
    const World& world = battle.world();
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
    if (const std::optional<Impulse> impulse = dodge(world, unit, role))
        return *impulse;
    if (isInConversation(world, unit))
        return answer(world, unit);
    const std::optional<UnitId> quarry = quarryOf(world, unit, role);
    if (const std::optional<Impulse> impulse = goAndTalk(battle, unit, quarry))
        return *impulse;
    if (const std::optional<Impulse> impulse = followUrge(battle, unit, role, quarry))
        return *impulse;
    const bool runs =
        role[Habit::Run] > 0 && world.scenario().seeksExit(world.sideOf(unit)) && !areExitsPlugged(world, unit);
    if (const std::optional<Impulse> impulse = quarry && !runs ? fight(battle, unit, *quarry) : std::nullopt)
        return *impulse;
    return runErrand(battle, unit, role);
}

} // namespace sandtable
