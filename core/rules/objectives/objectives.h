#pragma once

#include "core/rules/world.h"

// The party's objectives, under any clock.

namespace sandtable {

/// Holding is for what can only be lost, such as a unit to protect: it never wins by itself.
enum class Standing : std::uint8_t { Pending, Holding, Met, Failed };

Standing standingOf(const World& world, std::size_t aim);
/// Of those at the top, combined as the rules say. Pending when there are none.
Standing overallStanding(const World& world);
/// Whether the party need only last.
bool isWonByWaiting(const World& world);

/// Whether one of the party, or that one unit, is standing in the zone.
bool isEntered(const World& world, const Zone& zone, std::optional<UnitId> unit = {});

/// Notes the zones that are reached, and how long each has been held now that `elapsed` more ticks have passed.
void trackObjectives(World& world, std::int64_t elapsed);

/// Until one could be met by time alone.
std::optional<std::int64_t> ticksToNextObjective(const World& world);

} // namespace sandtable
