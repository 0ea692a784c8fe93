#pragma once

#include "core/rules/world.h"

// Zones of control.
namespace sandtable {

/// Whether the other has a zone that would stop the unit.
inline bool holdsZoneAgainst(const World& world, UnitId other, UnitId unit)
{
    return world.rules().board.zonesOfControl && !world.spec(unit).mobility.ignoresZones && world.isFighter(other)
        && world.sideOf(other) != world.sideOf(unit) && world.spec(other).mobility.holdsZone;
}

/// Whether the unit, were it on that cell, would be in the zone that the other holds.
inline bool isInZoneOf(const World& world, UnitId other, UnitId unit, Cell cell)
{
    return holdsZoneAgainst(world, other, unit)
        && world.grid().touch(world.footprintOf(unit, cell), world.footprintOf(other));
}

} // namespace sandtable
