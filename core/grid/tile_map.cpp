#include "core/grid/tile_map.h"

namespace sandtable {

int TileMap::levelAt(Tile tile) const
{
    if (heights.empty() || !contains(tile))
        return 0;
    return static_cast<int>(
        heightGlyphs.find(heights[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)]));
}

void TileMap::setLevel(Tile tile, int level)
{
    if (heights.empty() && level <= 0)
        return;
    heights.resize(rows.size(), std::string(rows.front().size(), heightGlyphs.front()));
    heights[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)] =
        heightGlyphs[static_cast<std::size_t>(std::clamp(level, 0, highestLevel))];
}

void TileMap::dropFlatHeights()
{
    const auto isFlat = [](const std::string& row) {
        return row.find_first_not_of(heightGlyphs.front()) == std::string::npos;
    };
    if (std::ranges::all_of(heights, isFlat))
        heights.clear();
}

} // namespace sandtable
