#include "core/battle/turn_order.h"

#include "core/model/limits.h"
#include "core/rules/knock/reserves.h"

#include <algorithm>

namespace sandtable::turns {
namespace {

// Negative for a unit that has been ready for a tick or more.
int ticksToFill(int missing, int speed)
{
    if (speed == 0)
        return missing <= 0 ? 0 : never;
    return (missing + (missing > 0 ? speed - 1 : 0)) / speed;
}

inline Precedence byTimer(int missing, int speed, int nameRank, bool byName)
{
    const int ticks = ticksToFill(missing, speed);
    if (byName || (speed == 0 && missing > 0))
        return {ticks, 0, nameRank};
    // Units that become ready on the same tick are ranked by the timers they will have then.
    const int wait = std::max(0, ticks);
    return {wait, missing - wait * speed, nameRank};
}

Precedence byTimer(const World& world, UnitId unit)
{
    return byTimer(world.rules().readyTimer - world.unit(unit).timer, world.speedOf(unit),
                   world.scenario().unit(unit).nameRank, world.rules().readyTies == ReadyTies::Name);
}

// A unit that delays goes last of its side, or last of the round under initiative.
Precedence byRound(const World& world, UnitId unit)
{
    const UnitState& state = world.unit(unit);
    const int length = world.rules().ticksPerRound;
    const int ticks =
        state.round == RoundStatus::Done ? length - static_cast<int>(countOf(world.state().tick) % length) : 0;
    const std::int64_t delay = state.round == RoundStatus::Delayed ? 1 : 0;
    if (world.rules().turnOrder == TurnOrder::Initiative)
        return {ticks, (delay << 32) - state.initiative, world.scenario().unit(unit).nameRank};
    const auto side =
        world.sideOf(unit) == world.scenario().party() ? 0 : 1 + static_cast<std::int64_t>(indexOf(world.sideOf(unit)));
    return {ticks, 2 * side + delay, static_cast<int>(indexOf(unit))};
}

// The first by `byTimer`, unless somebody has no speed. It is found without a branch: a timer and a speed are each well
// below 2^22, so all of a precedence and the unit's id fit in one number.
std::optional<UnitId> firstByTimer(const World& world)
{
    constexpr std::int64_t span = 1 << 23;
    constexpr auto ids = static_cast<std::int64_t>(limits::units);
    constexpr std::int64_t nobody = std::numeric_limits<std::int64_t>::max();
    const int readyTimer = world.rules().readyTimer;
    const bool byName = world.rules().readyTies == ReadyTies::Name;
    std::int64_t least = nobody;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!world.isFighter(unit))
            continue;
        const int speed = world.speedOf(unit);
        if (speed == 0)
            return std::nullopt;
        const Precedence precedence =
            byTimer(readyTimer - world.unit(unit).timer, speed, world.scenario().unit(unit).nameRank, byName);
        least = std::min(least,
                         ((precedence.ticks * span + precedence.rank) * ids + precedence.tieBreak) * ids
                             + static_cast<std::int64_t>(unit));
    }
    return least == nobody ? std::nullopt
                           : std::optional(static_cast<UnitId>(static_cast<std::uint64_t>(least) % limits::units));
}

Precedence precedenceOf(const World& world, UnitId unit)
{
    return world.scenario().hasRounds() ? byRound(world, unit) : byTimer(world, unit);
}

} // namespace

bool willAct(const World& world, UnitId unit)
{
    return world.state().finale ? awaitsLastTurn(world, unit) && !world.spec(unit).isProp : world.isFighter(unit);
}

NextToAct nextToAct(const World& world)
{
    if (const std::optional<UnitId> unit =
            world.scenario().hasRounds() || world.state().finale ? std::nullopt : firstByTimer(world))
        return {*unit, byTimer(world, *unit)};
    NextToAct first;
    for (const UnitId unit : world.scenario().unitIds())
        if (willAct(world, unit))
            if (const Precedence precedence = precedenceOf(world, unit); precedence < first.precedence)
                first = {unit, precedence};
    return first;
}

void runTicks(World& world, int ticks, Events& events)
{
    world.mutableState().tick = static_cast<Tick>(countOf(world.state().tick) + ticks);
    if (!world.scenario().hasRounds()) {
        for (const UnitId unit : world.scenario().unitIds())
            if (world.isFighter(unit))
                world.mutableUnit(unit).timer += ticks * world.speedOf(unit);
        return;
    }
    for (const UnitId unit : world.scenario().unitIds())
        world.mutableUnit(unit).round = RoundStatus::Waiting;
    world.report(events, RoundStarted{world.round()});
}

std::vector<OrderEntry> order(const World& world)
{
    std::vector<UnitId> units(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
    std::erase_if(units, [&](UnitId unit) { return world.isSpare(unit) || world.spec(unit).isProp; });
    // A tester can change timers during a turn, and the unit in that turn still comes first.
    const auto isActing = [&](UnitId unit) { return world.state().turn && world.state().turn->unit == unit; };
    const auto isToAct = [&](UnitId unit) { return isActing(unit) || willAct(world, unit); };
    std::ranges::sort(units, {}, [&](UnitId unit) {
        return std::tuple(!isActing(unit), !isToAct(unit), world.isKnockedOut(unit), world.unit(unit).presence,
                          isToAct(unit) ? precedenceOf(world, unit) : Precedence{}, unit);
    });

    std::vector<OrderEntry> entries;
    entries.reserve(units.size());
    for (const UnitId unit : units) {
        const int ticks = isToAct(unit) ? precedenceOf(world, unit).ticks : never;
        entries.push_back({unit, ticks == never ? std::nullopt : std::optional(std::max(0, ticks))});
    }
    return entries;
}

} // namespace sandtable::turns
