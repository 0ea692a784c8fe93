#include "core/clocks/turn_order.h"

#include "core/content/limits.h"
#include "core/rules/reserves.h"

#include <algorithm>

namespace sandtable::turns {
namespace {

// Negative for a unit that has been ready for a tick or more.
int ticksToFill(int missing, int speed)
{
    if (speed == 0)
        return missing <= 0 ? 0 : never;
    return missing > 0 ? (missing + speed - 1) / speed : missing / speed;
}

inline Precedence byTimer(const World& world, UnitId unit)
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

// The same order as one number, to be compared without a branch. Timers and speeds are well below 2^22.
std::int64_t packed(const Precedence& byTimers)
{
    constexpr std::int64_t span = 1 << 23;
    return (std::min<std::int64_t>(byTimers.ticks, span) * span + byTimers.rank)
        * static_cast<std::int64_t>(limits::units)
        + byTimers.tieBreak;
}

Precedence precedenceOf(const World& world, UnitId unit)
{
    return world.scenario().hasRounds() ? byRound(world, unit) : byTimer(world, unit);
}

} // namespace

bool willAct(const World& world, UnitId unit)
{
    return world.state().finale ? awaitsLastTurn(world, unit) : world.isStanding(unit);
}

NextToAct nextToAct(const World& world)
{
    NextToAct first;
    if (!world.scenario().hasRounds() && !world.state().finale) {
        std::int64_t least = std::numeric_limits<std::int64_t>::max();
        for (const UnitId unit : world.scenario().unitIds())
            if (world.isStanding(unit))
                least = std::min(least,
                                 packed(byTimer(world, unit)) * static_cast<std::int64_t>(limits::units)
                                     + static_cast<std::int64_t>(unit));
        if (least == std::numeric_limits<std::int64_t>::max())
            return first;
        const auto unit = static_cast<UnitId>(static_cast<std::uint64_t>(least) % limits::units);
        return {unit, byTimer(world, unit)};
    }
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
            if (world.isStanding(unit))
                world.mutableUnit(unit).timer += ticks * world.spec(unit).stats.speed;
        return;
    }
    for (const UnitId unit : world.scenario().unitIds())
        world.mutableUnit(unit).round = RoundStatus::Waiting;
    world.report(events, RoundStarted{roundOf(world)});
}

int roundOf(const World& world)
{
    return 1 + static_cast<int>(countOf(world.state().tick) / world.rules().ticksPerRound);
}

std::vector<OrderEntry> order(const World& world)
{
    std::vector<UnitId> units(world.scenario().unitIds().begin(), world.scenario().unitIds().end());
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
