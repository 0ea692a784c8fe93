#pragma once

#include "core/exchange/tiled/mapping.h"

// The levels of one game name their layers and classes alike, so a guess that was corrected once stays corrected.
namespace sandtable {

/// The guess, with the corrections that apply to this map.
tiled::Mapping withCorrections(const tiled::Map& map, tiled::Mapping guess);
void rememberCorrections(const tiled::Mapping& offered, const tiled::Mapping& accepted);

} // namespace sandtable
