#pragma once

#include "core/rules/circumstances.h"

// The effects that move units or change the board.
namespace sandtable {

/// Announces a step onto the cell to that terrain's own triggers alone. True if it has any traits.
inline bool treadOn(World& world, UnitId unit, Cell cell)
{
    const std::vector<TraitId>& traits = world.arsenal().terrainTraits[world.gridFor(unit).terrainIndexAt(cell)];
    if (!traits.empty())
        announceTo(world, traits, Moment::Step, {.self = unit, .passing = cell});
    return !traits.empty();
}

struct Collision {
    /// Empty for a wall or a body.
    std::optional<UnitId> with;
    int tilesLeft = 0;
};

/// Moves the unit straight away from `source` or, for tiles below 0, towards it until it is beside it. A fall
/// is the doing of `by`.
std::optional<Collision> shove(World& world, UnitId unit, UnitId by, Footprint source, int tiles, Events& events);
/// Nothing happens unless each has room in the other's place.
void swapUnits(World& world, UnitId one, UnitId other, Events& events);
void teleport(World& world, UnitId unit, Cell to, Events& events);
/// Brings as many as are left of those kept for that effect and that side.
void summon(World& world, const Effect& effect, SideId side, Cell near, int count, Events& events);
void changeTerrain(World& world, const Effect& effect, Cell centre, Events& events);

} // namespace sandtable
