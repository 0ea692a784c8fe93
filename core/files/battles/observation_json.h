#pragma once

#include "core/files/text/json.h"
#include "core/rules/perception/observation.h"

namespace sandtable {

/// `[x, y]`.
OutJson pairJson(Tile tile);
/// Of a hidden unit it gives only the side and the tile.
OutJson observationJson(const Observation& seen);

} // namespace sandtable
