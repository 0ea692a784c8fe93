#pragma once

#include "core/grid/tile.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

struct Terrain {
    char glyph;
    std::string_view name;
    bool blocksMovement;
    bool blocksSight;
};

inline constexpr Terrain floorTerrain{'.', "floor", false, false};
inline constexpr Terrain wallTerrain{'#', "wall", true, true};
/// Doors stop nothing, but divide the map into rooms.
inline constexpr Terrain doorTerrain{'+', "door", false, false};
inline constexpr Terrain exitTerrain{'>', "exit", false, false};
inline constexpr std::array terrains{floorTerrain, wallTerrain, doorTerrain, exitTerrain};

/// Null for a glyph that names no terrain.
constexpr const Terrain* terrainOf(char glyph)
{
    for (const Terrain& terrain : terrains)
        if (terrain.glyph == glyph)
            return &terrain;
    return nullptr;
}

/// The map as it is written: rows of equal length, each glyph a known terrain.
struct TileMap {
    std::vector<std::string> rows;

    int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < width() && tile.y < height(); }
    char glyphAt(Tile tile) const { return rows[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]; }
    char& glyphAt(Tile tile) { return rows[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]; }

    /// Everything off the map is wall.
    const Terrain& terrainAt(Tile tile) const
    {
        const Terrain* terrain = contains(tile) ? terrainOf(glyphAt(tile)) : nullptr;
        return terrain != nullptr ? *terrain : wallTerrain;
    }

    bool operator==(const TileMap&) const = default;
};

} // namespace sandtable
