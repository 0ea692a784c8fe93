#pragma once

#include "core/rules/world.h"

// Height, cover and facing, as formulas see them.
namespace sandtable {

/// Where a scene's two units are, or would be.
struct Placing {
    Cell self{};
    Cell other{};
    /// Empty for the way that each is facing now.
    std::optional<Tile> selfFacing = {};
    std::optional<Tile> otherFacing = {};
    /// Empty for that of its ground.
    std::optional<int> selfHeight = {};
};

/// Of `self`, and of `other`.
std::array<Position, 2> positionsOf(const World& world, UnitId self, UnitId other, const Placing& placing);

/// The heading with which a unit would face something. With diagonal steps it may face diagonally.
Tile headingTowards(const World& world, Footprint from, Footprint to);
Facing facingOf(Tile heading);
/// Turns the unit to what it acts on, if the rules have that.
void turnToAct(World& world, UnitId unit, Cell aim);
/// The headings that a unit may choose from, each with a tile that lies that way from it, on the map or off it.
std::vector<std::pair<Tile, Tile>> headingsFor(const World& world, UnitId unit);
/// The heading that an order to face that tile gives; nothing for a tile that is straight at the unit's middle.
Tile headingTo(const World& world, UnitId unit, Tile tile);

} // namespace sandtable
