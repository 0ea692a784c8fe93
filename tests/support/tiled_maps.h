#pragma once

#include <string>

// Small Tiled maps, as text.
namespace sandtable::test {

/// Tile 1 is of class void, tile 2 of class water, and tile 3 has none.
inline constexpr auto embeddedTileset = R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
    <image source="tiles.png"/><tile id="0" type="void"/><tile id="1" class="water"/></tileset>)";

/// An orthogonal map of 4 x 3 tiles, each 16 pixels square.
inline std::string tmx(const std::string& layers, const std::string& tilesets = embeddedTileset)
{
    return R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" infinite="0">)"
        + tilesets + layers + "</map>";
}

/// The same with hexes, each 32 pixels square with sides of 16.
inline std::string hexTmx(const std::string& axis, const std::string& index, const std::string& layers)
{
    return R"(<map orientation="hexagonal" width="4" height="3" tilewidth="32" tileheight="32" infinite="0" )"
           R"(hexsidelength="16" staggeraxis=")"
        + axis + R"(" staggerindex=")" + index + R"(">)" + embeddedTileset + layers + "</map>";
}

inline std::string csvLayer(const std::string& name, const std::string& cells)
{
    return R"(<layer name=")" + name + R"(" width="4" height="3"><data encoding="csv">)" + cells + "</data></layer>";
}

inline std::string objectLayer(const std::string& objects)
{
    return R"(<objectgroup name="things">)" + objects + "</objectgroup>";
}

/// Walls at 1,0 and 2,2 in a layer with no empty cell, two foes on the right, and two start tiles on the left.
inline std::string level(const std::string& obstacles = "1,3,1,1,1,1,1,1,1,1,3,1")
{
    return tmx(csvLayer("ground", "3,3,3,3,3,3,3,3,3,3,3,3") + csvLayer("obstacles", obstacles) + objectLayer(R"(
        <object id="1" name="cultist" type="foe" x="48" y="0" width="16" height="16"/>
        <object id="2" name="Goblin 7" type="foe" x="48" y="32" width="16" height="16"/>
        <object id="3" type="placement" x="0" y="16" width="16" height="32"/>
        <object id="4" type="chest" x="32" y="0" width="16" height="16"/>)"));
}

} // namespace sandtable::test
