#pragma once

#include <compare>
#include <string>

namespace sandtable {

/// A place as users name it: from 0, y downwards. It may lie off the map.
struct Tile {
    int x = 0;
    int y = 0;

    auto operator<=>(const Tile&) const = default;
};

constexpr Tile operator+(Tile tile, Tile offset)
{
    return {tile.x + offset.x, tile.y + offset.y};
}

constexpr Tile operator-(Tile tile, Tile offset)
{
    return {tile.x - offset.x, tile.y - offset.y};
}

inline std::string toText(Tile tile)
{
    return std::to_string(tile.x) + "," + std::to_string(tile.y);
}

} // namespace sandtable
