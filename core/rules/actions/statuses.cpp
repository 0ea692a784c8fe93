#include "core/rules/actions/statuses.h"

#include "core/rules/actions/wounds.h"

#include <algorithm>

namespace sandtable {
namespace {

// A status that stacks must not make a state grow without end.
constexpr std::ptrdiff_t mostStacks = 99;

template <typename Test>
void suffer(World& world, Events& events, Test isDue)
{
    // A knock-out takes its bearer's statuses off the list.
    const std::vector<Affliction> afflictions = world.state().afflictions;
    for (const Affliction& affliction : afflictions) {
        const StatusSpec& spec = world.scenario().arsenal()[affliction.status];
        const UnitId unit = affliction.unit;
        if (!isDue(affliction))
            continue;
        if (spec.damage > 0 && world.isStanding(unit))
            wound(world, unit, Damaged{unit, spec.damage, 0, false, affliction.giver, affliction.status}, events);
        if (spec.healing > 0 && world.isStanding(unit) && world.unit(unit).wounds > 0)
            heal(world, unit, spec.healing, affliction.giver, events);
    }
}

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

void sufferStatuses(World& world, UnitId unit, Events& events)
{
    suffer(world, events, [&](const Affliction& affliction) { return affliction.unit == unit; });
}

void ageStatuses(World& world, UnitId unit, Events& events)
{
    for (Affliction& affliction : world.mutableState().afflictions)
        if (affliction.unit == unit && !std::exchange(affliction.isFresh, false))
            --affliction.timeLeft;
    dropExpired(world, events);
}

void tickStatuses(World& world, Events& events)
{
    bool isAnyDue = false;
    const auto isDue = [](const Affliction& affliction) { return affliction.timeLeft % realTimeTicksPerSecond == 0; };
    for (Affliction& affliction : world.mutableState().afflictions) {
        --affliction.timeLeft;
        isAnyDue = isAnyDue || isDue(affliction);
    }
    if (!isAnyDue)
        return;
    suffer(world, events, isDue);
    dropExpired(world, events);
}

} // namespace sandtable
