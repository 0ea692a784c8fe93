#pragma once

#include "core/model/encounter.h"

namespace sandtable {

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };

/// Sets the wind-up, cooldown and running speed of every unit that is not in the party. Normal is the defaults.
/// The values go on a unit's type, unless the party uses that type too.
void applyPreset(Encounter& encounter, Difficulty difficulty);

} // namespace sandtable
