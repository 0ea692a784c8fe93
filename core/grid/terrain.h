#pragma once

#include "core/base/named_values.h"
#include "core/grid/tile_map.h"

#include <algorithm>
#include <span>

namespace sandtable {

/// What shelters a unit from one side.
SANDTABLE_ENUM(Cover, None, Half, Full)

struct Terrain {
    char glyph = '.';
    std::string name;
    bool blocksMovement = false;
    bool blocksSight = false;
    /// Steps of a move that entering it takes. In real time, it divides the speed.
    int moveCost = 1;
    double cover = 0;
    /// Taken on entering.
    int damage = 0;
    std::string art = {};
    /// For the units beside it.
    Cover shields = Cover::None;
    /// In levels, for what blocks sight; 0 for as tall as a wall.
    int tall = 0;
    /// In place of `moveCost`, by movement type.
    NamedValues costs = {};

    /// Nothing passes it, not even a blast or a flier.
    bool isSolid() const { return blocksMovement && blocksSight; }

    bool operator==(const Terrain&) const = default;
};

inline constexpr char floorGlyph = '.';
inline constexpr char wallGlyph = '#';
/// Doors stop nothing, but divide the map into rooms.
inline constexpr char doorGlyph = '+';
inline constexpr char exitGlyph = '>';

/// A glyph must be typed as itself between JSON's quotes.
constexpr bool canBeGlyph(char letter)
{
    return letter > ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

/// What each glyph of a map stands for.
class Legend {
public:
    /// Floor, wall, door and exit.
    Legend();

    /// A glyph that is taken keeps its first meaning.
    void add(Terrain terrain) { m_terrains.push_back(std::move(terrain)); }

    /// The built-in ones first.
    std::span<const Terrain> all() const { return m_terrains; }
    std::span<const Terrain> usersOwn() const { return all().subspan(builtInCount); }
    /// Null for a glyph that names no terrain.
    const Terrain* find(char glyph) const
    {
        const auto found = std::ranges::find(m_terrains, glyph, &Terrain::glyph);
        return found != m_terrains.end() ? &*found : nullptr;
    }
    /// An unknown glyph is floor.
    const Terrain& of(char glyph) const
    {
        const Terrain* known = find(glyph);
        return known != nullptr ? *known : m_terrains.front();
    }
    /// Everything off the map is wall.
    const Terrain& at(const TileMap& map, Tile tile) const
    {
        return of(map.contains(tile) ? map.glyphAt(tile) : wallGlyph);
    }

    bool operator==(const Legend&) const = default;

private:
    static constexpr std::size_t builtInCount = 4;

    std::vector<Terrain> m_terrains;
};

inline Legend::Legend()
    : m_terrains{{floorGlyph, "floor"}, {wallGlyph, "wall", true, true}, {doorGlyph, "door"}, {exitGlyph, "exit"}}
{
}

} // namespace sandtable
