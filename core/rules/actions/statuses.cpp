#include "core/rules/actions/statuses.h"

#include "core/rules/actions/tasks.h"

#include <algorithm>

namespace sandtable {
namespace {

// A status that stacks must not make a state grow without end.
constexpr std::ptrdiff_t mostStacks = 99;

void dropExpired(World& world, Events& events)
{
    std::vector<Affliction>& afflictions = world.mutableState().afflictions;
    for (const Affliction& affliction : afflictions)
        if (affliction.timeLeft == 0)
            world.report(events, StatusEnded{affliction.unit, affliction.status});
    if (std::erase_if(afflictions, [](const Affliction& affliction) { return affliction.timeLeft == 0; }) > 0)
        world.refreshStats();
}

} // namespace

int timeLeftOf(const World& world, UnitId unit, StatusId status)
{
    int longest = 0;
    for (const Affliction& affliction : world.state().afflictions)
        if (affliction.unit == unit && affliction.status == status)
            longest = std::max(longest, affliction.timeLeft);
    return longest;
}

void giveStatus(World& world, UnitId unit, StatusId status, std::optional<UnitId> giver, Events& events)
{
    const Status& spec = world.scenario().arsenal()[status];
    std::vector<Affliction>& afflictions = world.mutableState().afflictions;
    const auto isAlike = [&](const Affliction& other) { return other.unit == unit && other.status == status; };
    if (std::ranges::count_if(afflictions, isAlike) >= (spec.stacks ? mostStacks : 1))
        afflictions.erase(std::ranges::find_if(afflictions, isAlike));
    const bool isInItsTurn = world.state().turn && world.state().turn->unit == unit;
    afflictions.push_back({unit, status, spec.duration, giver, isInItsTurn});
    world.refreshStats();
    if (spec.stuns && world.scenario().isRealTime()) {
        world.mutableActivity(unit).blow.target.reset();
        world.halt(unit);
    }
    world.report(events, StatusGained{unit, status, giver});
}

void takeStatus(World& world, UnitId unit, StatusId status, Events& events)
{
    if (std::erase_if(world.mutableState().afflictions,
                      [&](const Affliction& any) { return any.unit == unit && any.status == status; })
        == 0)
        return;
    world.refreshStats();
    world.report(events, StatusEnded{unit, status});
}

void ageStatuses(World& world, UnitId unit, StatusEnd now, Events& events)
{
    for (Affliction& affliction : world.mutableState().afflictions)
        if (affliction.unit == unit && world.arsenal()[affliction.status].endsAt == now
            && (!std::exchange(affliction.isFresh, false) || now == StatusEnd::TurnStart))
            --affliction.timeLeft;
    dropExpired(world, events);
}

void tickStatuses(World& world, Events& events)
{
    bool isAnyDue = false;
    for (Affliction& affliction : world.mutableState().afflictions) {
        if (--affliction.timeLeft % realTimeTicksPerSecond != 0)
            continue;
        isAnyDue = true;
        // Each second of a status stands for a turn of its bearer's.
        announceTo(world, std::array{world.arsenal()[affliction.status].trait}, Moment::TurnStart,
                   {.self = affliction.unit, .giver = affliction.giver});
    }
    if (!isAnyDue)
        return;
    runAgenda(world, events);
    dropExpired(world, events);
}

} // namespace sandtable
