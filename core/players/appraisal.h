#pragma once

#include "core/players/worth.h"

// What a change in the battle is worth to the AI, whatever rule brought it about.
namespace sandtable {

/// From the judge's world to `after`: health, statuses, resources, timers, arrivals, ground and tempers. What befalls
/// others goes to `behavior`.
Parts worthOfChange(const Judge& judge, Behavior behavior, const World& after);

/// The one that a unit's lasting gains are measured against: its nearest standing opponent.
std::optional<UnitId> sparringPartnerOf(const World& world, UnitId unit);

} // namespace sandtable
