#pragma once

#include "core/base/described.h"
#include "core/grid/tile.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace sandtable {

/// What can stand between two tiles. A low wall can be crossed, and a window seen through. A door is shut to the eye,
/// but not for a line that begins or ends beside it.
SANDTABLE_ENUM(EdgeKind, Wall, LowWall, Window, Door)

/// The side that two tiles share.
struct Edge {
    /// The lesser of the two.
    Tile first;
    Tile second;

    static Edge between(Tile one, Tile other) { return {std::min(one, other), std::max(one, other)}; }
    auto operator<=>(const Edge&) const = default;
};

/// How each level of height is written.
inline constexpr std::string_view heightGlyphs = "0123456789abcdefghijklmnopqrstuvwxyz";
inline constexpr int highestLevel = heightGlyphs.size() - 1;

/// The map as it is written: rows of equal length, with a glyph for each tile's terrain.
struct TileMap {
    std::vector<std::string> rows;
    /// Like the rows, with each tile's level as a glyph. Empty while every tile is at 0.
    std::vector<std::string> heights = {};
    std::map<Edge, EdgeKind> edges = {};

    int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < width() && tile.y < height(); }
    char glyphAt(Tile tile) const { return rows[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]; }
    char& glyphAt(Tile tile) { return rows[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]; }

    /// 0 off the map.
    int levelAt(Tile tile) const;
    /// The tile must be on the map. The level is held within 0 and the highest. Call `dropFlatHeights` when done.
    void setLevel(Tile tile, int level);
    void dropFlatHeights();

    bool operator==(const TileMap&) const = default;
};

} // namespace sandtable
