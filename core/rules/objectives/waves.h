#pragma once

#include "core/rules/world.h"

// Reinforcements, under any clock.

namespace sandtable {

/// Whether the unit keeps its side from defeat: it is no prop, is not knocked out, and is on the board or has been
/// called.
inline bool isInTheFight(const World& world, UnitId unit)
{
    if (world.isFighter(unit))
        return true;
    if (!world.isAway(unit))
        return !world.isKnockedOut(unit) && !world.spec(unit).isProp;
    const std::optional<std::size_t> wave = world.scenario().unit(unit).wave;
    return !world.isKnockedOut(unit) && !world.spec(unit).isProp && wave && world.state().arrivals[*wave].has_value();
}

/// Sets the time of arrival of each wave whose trigger has come about.
void callWaves(World& world);

/// Brings in the units that are due, each on the free tile nearest its own.
void admitWaves(World& world, Events& events);

/// Until a wave that has been called is due.
std::optional<std::int64_t> ticksToNextWave(const World& world);

} // namespace sandtable
