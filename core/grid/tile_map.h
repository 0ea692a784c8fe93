#pragma once

#include "core/grid/tile.h"

#include <string>
#include <vector>

namespace sandtable {

/// The map as it is written: rows of equal length, with a glyph for each tile's terrain.
struct TileMap {
    std::vector<std::string> rows;

    int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    bool contains(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < width() && tile.y < height(); }
    char glyphAt(Tile tile) const { return rows[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]; }
    char& glyphAt(Tile tile) { return rows[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]; }

    bool operator==(const TileMap&) const = default;
};

} // namespace sandtable
