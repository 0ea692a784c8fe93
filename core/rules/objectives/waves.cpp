#include "core/rules/objectives/waves.h"

#include "core/rules/circumstances.h"
#include "core/rules/movement/movement.h"
#include "core/rules/objectives/objectives.h"

#include <algorithm>

namespace sandtable {
namespace {

bool isTriggered(const World& world, const Wave& wave)
{
    switch (wave.spec.after) {
    case WaveCue::Start:
        return true;
    case WaveCue::KnockedOut:
        return world.isKnockedOut(wave.unit.value());
    case WaveCue::ZoneEntered:
        return isEntered(world, world.scenario().plot().zones[wave.zone]);
    case WaveCue::SideDown:
        break;
    }
    // A wave that is already on its way counts, so several of these come one after another, by name.
    return !wave.members.empty() && std::ranges::none_of(world.scenario().unitIds(), [&](UnitId unit) {
        return world.sideOf(unit) == world.sideOf(wave.members.front()) && isInTheFight(world, unit);
    });
}

} // namespace

void callWaves(World& world)
{
    const std::vector<Wave>& waves = world.scenario().plot().waves;
    for (std::size_t index = 0; index < waves.size(); ++index)
        if (std::optional<Tick>& arrival = world.mutableState().arrivals[index];
            !arrival && isTriggered(world, waves[index]))
            arrival = static_cast<Tick>(countOf(world.state().tick) + waves[index].ticks);
}

void admitWaves(World& world, Events& events)
{
    const std::vector<Wave>& waves = world.scenario().plot().waves;
    for (std::size_t index = 0; index < waves.size(); ++index) {
        const std::optional<Tick> arrival = world.state().arrivals[index];
        if (!arrival || *arrival > world.state().tick)
            continue;
        for (const UnitId unit : waves[index].members) {
            const std::optional<Cell> cell =
                world.isAway(unit) ? freeCellNear(world, unit, world.cellOf(unit)) : std::nullopt;
            if (!cell)
                continue;
            world.bringIn(unit, *cell);
            world.report(events, Arrived{unit, world.tileOf(unit)});
            announce(world, Moment::BattleStart, {unit});
        }
    }
}

std::optional<std::int64_t> ticksToNextWave(const World& world)
{
    std::optional<std::int64_t> soonest;
    for (const std::optional<Tick>& arrival : world.state().arrivals)
        if (const std::int64_t left = arrival ? countOf(*arrival) - countOf(world.state().tick) : 0; left > 0)
            soonest = std::min(soonest.value_or(left), left);
    return soonest;
}

} // namespace sandtable
