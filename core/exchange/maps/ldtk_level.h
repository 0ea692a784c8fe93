#pragma once

#include "core/exchange/tiled/map.h"
#include "core/files/text/json_place.h"

namespace sandtable::tiled {

/// Fills in the size, the tilesets and the layers. `definitions` is the project's `defs`.
void readLdtkLayers(const JsonPlace& definitions, const JsonPlace& level, Map& map);

} // namespace sandtable::tiled
