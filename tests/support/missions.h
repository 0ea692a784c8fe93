#pragma once

#include "core/play/timeline.h"

namespace sandtable::test {

/// A skirmish on rough ground, with rooms, rivers, lava or mud, under any clock, turn order and objective. Everyone is
/// a tactician, and can hurt everyone.
Encounter generatedMission(std::uint64_t seed);

/// Whether a battle that is over ran into its limit though one of the standing could have walked to where it could
/// strike another, without a step on harmful ground.
bool stalledNeedlessly(const Battle& ended);

} // namespace sandtable::test
