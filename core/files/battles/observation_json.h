#pragma once

#include "core/files/text/json.h"
#include "core/rules/perception/observation.h"

namespace sandtable {

/// `[x, y]`.
OutJson pairJson(Tile tile);
/// By the name of a terrain or of a movement type.
OutJson costsJson(const NamedValues& costs);
/// As the field `facing` has it.
std::string nameOfHeading(Tile heading);
/// Of a hidden unit it gives only the side and the tile.
OutJson observationJson(const Observation& seen);

} // namespace sandtable
