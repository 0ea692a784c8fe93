#pragma once

#include "core/base/diagnostic.h"
#include "core/files/text/json.h"
#include "core/grid/tile_map.h"

// A map's heights and edges, as an encounter holds them.
namespace sandtable {

/// Of version 2.
inline constexpr auto reliefKeys = std::to_array<std::string_view>({"map.heights", "map.edges"});

/// Into a map whose rows have been read.
Result<void> readHeights(const Json& heights, TileMap& map);
Result<void> readEdges(const Json& edges, TileMap& map);

/// An object with a list for each kind, of `[x1, y1, x2, y2]`.
std::string edgesJson(const TileMap& map);

} // namespace sandtable
