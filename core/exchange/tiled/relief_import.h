#pragma once

#include "core/exchange/tiled/mapping.h"

namespace sandtable::tiled {

/// What the tile's `height`, `level` or `elevation` property says.
std::optional<int> statedLevelOf(const Map& map, Gid gid);

/// Takes the heights and edges off a map, to be laid on one that replaces it. What the mapping gives is left out, since
/// that comes from Tiled again.
TileMap reliefPaintedOn(TileMap board, const Mapping& mapping);
/// Lays them on `board`, moved by `shift`. What would fall off it is noted.
void layPaintedRelief(const TileMap& painted, Tile shift, TileMap& board, std::vector<std::string>& notes);

/// Adds the heights and edges that the mapping takes from the map, whose size `board` must have.
Result<void> importRelief(const Map& map, const Mapping& mapping, TileMap& board, std::vector<std::string>& notes);

} // namespace sandtable::tiled
