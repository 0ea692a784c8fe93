#include "core/wording/npc_text.h"

#include "core/base/strings.h"
#include "core/players/real_time_ai.h"
#include "core/rules/perception/hostility.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string timeLeft(const World& world, int spent, int seconds, int turns)
{
    if (world.scenario().isRealTime())
        return fmt::format("{} s", std::max(0, seconds - spent / realtime::ticksPerSecond));
    return counted(std::max(0, turns - spent), "more turn");
}

std::string causeText(Cause cause)
{
    switch (cause) {
    case Cause::Start:
        return "Hostile from the start";
    case Cause::Sight:
        return "Hostile since it saw an opponent";
    case Cause::Attack:
        return "Hostile since it was attacked";
    case Cause::Command:
        return "Made hostile by a command";
    case Cause::Story:
        return "Made hostile by a conversation";
    case Cause::Effect:
        return "Roused by an effect";
    }
    return {};
}

std::string attackText(const World& world, UnitId unit, const std::string& target)
{
    const realtime::AttackProgress progress = realtime::progressOf(world, unit);
    const std::string left = secondsText(static_cast<Tick>(progress.ticksLeft));
    switch (progress.phase) {
    case realtime::Phase::WindUp:
        return fmt::format("Winds up at {}; the blow lands in {}", target, left);
    case realtime::Phase::Swing:
        return fmt::format("Swings at {}; the blow lands in {}", target, left);
    case realtime::Phase::Cooldown:
        return fmt::format("In range of {}, and ready in {}", target, left);
    case realtime::Phase::Ready:
        break;
    }
    return "Attacks " + target;
}

} // namespace

std::string secondsText(Tick ticks)
{
    return fmt::format("{:.2f} s", realtime::secondsOf(ticks));
}

std::string alertName(const World& world, UnitId unit)
{
    const bool hasRoute = !world.spec(unit).patrol.empty();
    if (isInConversation(world, unit))
        return "talking";
    switch (world.unit(unit).mind.alert) {
    case Alert::Calm:
        return hasRoute ? "calm, patrolling" : "calm";
    case Alert::Chasing:
        return world.scenario().seeksExit(world.sideOf(unit)) && !nearestQuarry(world, unit) ? "leaving" : "chasing";
    case Alert::Searching:
        return "searching";
    case Alert::Watching:
        return "watching the door";
    case Alert::Wary:
        return world.spec(unit).hostile ? "hostile, patrolling" : "calming down";
    }
    return {};
}

std::string alertReason(const World& world, UnitId unit)
{
    const Rules& rules = world.rules();
    const UnitSpec& spec = world.spec(unit);
    const Mind& mind = world.unit(unit).mind;
    const std::string lastSeen = toText(world.grid().tileAt(mind.lastSeen));
    switch (mind.alert) {
    case Alert::Calm:
        if (mind.isAppeased)
            return "A conversation has calmed it, so seeing an opponent does not rouse it";
        return spec.hostileOnSight ? "No opponent is in its cone; one would make it hostile"
                                   : "An attack would rouse it, but seeing an opponent does not";
    case Alert::Chasing:
        if (const std::optional<UnitId> quarry = nearestQuarry(world, unit))
            return fmt::format("{}. {} is the nearest opponent that it {}", causeText(mind.cause),
                               world.scenario().label(*quarry), coneOf(world, unit) ? "sees" : "knows of");
        return "Nobody is after it";
    case Alert::Searching:
        return fmt::format("It lost sight of its opponent at {}, and searches there for {}", lastSeen,
                           timeLeft(world, mind.timeInAlert, rules.searchSeconds, rules.searchTurns));
    case Alert::Watching:
        return fmt::format("Its opponent left for {}, and it stays in its room. It watches for {}", lastSeen,
                           timeLeft(world, mind.timeInAlert, rules.watchSeconds, rules.watchTurns));
    case Alert::Wary:
        if (spec.hostile)
            return "It sees no opponent to go after";
        return fmt::format("Still hostile, but calm after {} without a sighting",
                           timeLeft(world, mind.timeUnseen, rules.calmSeconds, rules.calmTurns));
    }
    return {};
}

std::string impulseText(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    const Impulse impulse = impulseOf(battle, unit);
    const std::string opponent = impulse.opponent ? world.scenario().label(*impulse.opponent) : "";
    const std::string goal = toText(world.grid().tileAt(impulse.goal.value_or(world.cellOf(unit))));
    if (impulse.isHiding)
        return "Keeps out of sight until the patrol has gone by";
    const bool isThere = impulse.goal.value_or(world.cellOf(unit)) == world.cellOf(unit);
    switch (impulse.behavior) {
    case Behavior::Attack:
    case Behavior::Strike:
        if (const Blow& blow = world.blow(unit); blow.target && blow.ability)
            return fmt::format("Uses {}, which lands in {}",
                               excerpt(world.scenario().arsenal()[*blow.ability].spec.name),
                               secondsText(static_cast<Tick>(realtime::progressOf(world, unit).ticksLeft)));
        return attackText(world, unit, opponent);
    case Behavior::UseAbility:
    case Behavior::Heal:
    case Behavior::Revive:
        return impulse.goal ? "Goes to help the ally at " + goal
                            : "Finds an ability on " + opponent + " the best that it can do";
    case Behavior::KeepRange:
        return fmt::format("Keeps its distance from {} while it cools down", opponent);
    case Behavior::Flee:
        return fmt::format("Is badly hurt, and keeps away from {}", opponent);
    case Behavior::Guard:
        return isThere ? "Guards its post" : "Goes back to its post at " + goal;
    case Behavior::PursueObjective:
        return isThere ? "Holds the zone" : "Heads for the zone at " + goal;
    case Behavior::Mistake:
        return "Is not paying attention for a second";
    case Behavior::Dodge:
        return fmt::format("Noticed the wind-up of {}, and keeps out of range at {}", opponent, goal);
    case Behavior::Chase:
        return fmt::format("Closes on {}, {:.1f} tiles away", opponent,
                           tilesBetween(world.pointOf(unit), world.pointOf(*impulse.opponent)));
    case Behavior::BackOff:
        return fmt::format("Backs away from {}, who is too near to strike", opponent);
    case Behavior::Converse:
        return (isInConversation(world, unit) ? "Talks with " : "Goes to talk to ") + opponent;
    case Behavior::SeekExit:
        return "Heads for the exit at " + goal;
    case Behavior::Patrol:
    case Behavior::Search:
        return (isThere ? "Stands at " : "Walks to ") + goal;
    case Behavior::WatchDoor:
        return "Goes no further than the door";
    default:
        break;
    }
    if (world.isStunned(unit))
        return "Is stunned";
    if (world.stride(unit).isOrdered)
        return "Follows an order to " + toText(world.grid().tileAt(world.stride(unit).goal));
    return world.spec(unit).ai.profile == AiProfile::Idle ? "Its AI is idle" : "Waits";
}

} // namespace sandtable
