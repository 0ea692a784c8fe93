#pragma once

#include "core/grid/tiling.h"

namespace sandtable::tiled {

/// The map's edges of one kind, joined end to end into lines that a person would draw. The tiling's corners must be
/// whole numbers, so that ends which meet are equal.
std::vector<std::vector<PlaneVector>> linesOfEdges(const TileMap& map, EdgeKind kind, const Tiling& tiling);

} // namespace sandtable::tiled
