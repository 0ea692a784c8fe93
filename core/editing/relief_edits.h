#pragma once

#include "core/editing/shift.h"
#include "core/grid/shapes.h"
#include "core/model/encounter.h"

#include <span>

// Heights, and the edges between tiles. Whatever is off the map is passed over.
namespace sandtable {

void setLevels(TileMap& map, std::span<const Tile> tiles, int level);
/// Below 0 it lowers them. A tile stops at the lowest or the highest level.
void raiseTiles(TileMap& map, std::span<const Tile> tiles, int levels);

/// Those that can take the kind: between two tiles of the map, and no wall or window through a large unit.
std::vector<Edge> drawableEdges(const Encounter& encounter, std::vector<Edge> edges, std::optional<EdgeKind> kind);
/// No kind erases them.
void setEdges(Encounter& encounter, std::vector<Edge> edges, std::optional<EdgeKind> kind);

/// Levels the region, and takes away the edges in it and round it.
void clearRelief(TileMap& map, Region region);
/// The region's heights and the edges in it replace what they land on. The edges round it are added.
void copyRelief(const TileMap& from, Region region, Shift shift, TileMap& to);

} // namespace sandtable
