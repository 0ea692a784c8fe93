#pragma once

#include "core/rules/world.h"

namespace sandtable {

// Timed statuses, under any clock. Their time is the bearer's own turns, or ticks in real time.

/// How long the status still lasts on the unit; 0 if it does not have it.
int timeLeftOf(const World& world, UnitId unit, StatusId status);
/// One that does not stack starts its time over.
void giveStatus(World& world, UnitId unit, StatusId status, std::optional<UnitId> giver, Events& events);
/// Every dose of it.
void takeStatus(World& world, UnitId unit, StatusId status, Events& events);

/// Counts a turn off those of the unit's statuses that are counted at this end of it.
void ageStatuses(World& world, UnitId unit, StatusEnd now, Events& events);

/// Real time: counts off a tick for everybody, with damage and healing after each whole second.
void tickStatuses(World& world, Events& events);

} // namespace sandtable
