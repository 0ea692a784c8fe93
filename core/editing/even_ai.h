#pragma once

#include "core/model/encounter.h"

// An import must not tilt the odds by giving one side a better AI than another.
namespace sandtable {

/// What a new unit type should have to match the encounter's units or, with none, its types: careless, classic or
/// tactician. Of equals it is the stronger. Empty if none of them fights.
std::optional<AiProfile> usualAiOf(const Encounter& encounter);

/// Says which side has which AI. Empty if all have the same, leaving out idle units and props.
std::string unevenAiText(const Encounter& encounter);

} // namespace sandtable
