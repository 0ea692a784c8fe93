#pragma once

#include "core/exchange/tiled/map.h"

// Where objects are, in the encounter's tiles.
namespace sandtable::tiled {

/// A tile object's size in pixels, which old maps leave to the tileset.
Vector pictureSizeOf(const Map& map, const Object& object);
/// The point of a tile object that its position names, from 0 to 1 across and down.
Vector anchorOf(const Map& map, const Object& object);

/// The tile under the middle of a shape, or under the foot of a tile object. Between two it is the upper or the left
/// one. It may be off the map. For a unit of a larger `size`, it is the top left of the tiles there, or of as many of
/// them as the object spans.
Tile standingTile(const Map& map, const Layer& layer, const Object& object, int size = 1);
/// The tile under each point of a polyline or a polygon, with no tile twice in a row. They may be off the map.
std::vector<Tile> waypointsOf(const Map& map, const Layer& layer, const Object& object);

/// The map's tiles whose centres are inside the object, and those where it is too thin for that but lies between two
/// centres. If there are none, the one that it stands on. The work done is taken from `effort`, and the result is empty
/// if that runs out.
std::optional<std::vector<Tile>> coveredTiles(const Map& map, const Layer& layer, const Object& object,
                                              std::int64_t& effort);

/// The same for the collision shapes of a tile in a layer's cell, or of a tile object. A small shape covers none.
std::optional<std::vector<Tile>> tilesUnderShapes(const Map& map, const Layer& layer, Tile cell, std::int64_t& effort);
std::optional<std::vector<Tile>> tilesUnderShapes(const Map& map, const Layer& layer, const Object& object,
                                                  std::int64_t& effort);

/// A layer's cells, each moved to the tile where its offsets have it drawn.
std::vector<Gid> landedCells(const Map& map, const Layer& layer);
/// What to add to an object's position, to move it from one of Tiled's cells to another.
Vector pixelsBetween(const Map& map, Tile fromCell, Tile toCell);
/// A rectangle in that layer which is one cell large, and stands on that one.
Object boxOnCell(const Map& map, const Layer& layer, Tile cell);

/// The sides nearest to a line, or to a shape's outline: one wherever it passes between the centres of two of the map's
/// tiles that are side by side. `effort` is as above.
std::optional<std::vector<Edge>> edgesAlong(const Map& map, const Layer& layer, const Object& object,
                                            std::int64_t& effort);

/// Enough for a hundred rectangles over all of the largest map.
inline constexpr std::int64_t effortForAMap = 30'000'000;

} // namespace sandtable::tiled
