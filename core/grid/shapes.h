#pragma once

#include "core/grid/lattice.h"
#include "core/grid/tile_map.h"

#include <vector>

// Sets of tiles for drawing tools. They may reach off the map.
namespace sandtable {

/// A rectangle of tiles, with both corners inside it.
struct Region {
    Tile first;
    Tile last;

    static Region spanning(Tile one, Tile other);

    int width() const { return last.x - first.x + 1; }
    int height() const { return last.y - first.y + 1; }
    bool contains(Tile tile) const
    {
        // No difference is negative, which is found without a branch.
        return ((tile.x - first.x) | (tile.y - first.y) | (last.x - tile.x) | (last.y - tile.y)) >= 0;
    }
    bool operator==(const Region&) const = default;
};

/// The map's nearest tile.
Tile clampedTo(const TileMap& map, Tile tile);

/// Each tile shares an edge with the last, so a wall drawn along it has no diagonal gaps to see through.
std::vector<Tile> strokeTiles(Tile from, Tile to, Lattice lattice = Lattice());
std::vector<Tile> filledTiles(Region region);
std::vector<Tile> borderTiles(Region region);
/// The tiles of one terrain and one height that are connected to `start`, with no edge between them.
std::vector<Tile> connectedTiles(const TileMap& map, Tile start, Lattice lattice = Lattice());

} // namespace sandtable
