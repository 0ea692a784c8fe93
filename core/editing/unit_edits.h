#pragma once

#include "core/editing/shift.h"
#include "core/grid/shapes.h"
#include "core/model/encounter.h"

#include <optional>
#include <string>
#include <vector>

namespace sandtable {

using UnitIds = std::vector<std::string>;

/// Empty for a unit that has not been given one.
std::optional<Tile> positionOf(const Encounter& encounter, const UnitEntry& unit);
/// The tiles that it fills.
std::optional<Region> footprintOf(const Encounter& encounter, const UnitEntry& unit);
/// Those with any tile in the region.
UnitIds unitsIn(const Encounter& encounter, Region region);
/// Those with every tile in it.
UnitIds unitsWithin(const Encounter& encounter, Region region);

/// Whether a unit that moves so may not even begin on the terrain, which must be the legend's.
bool isClosedTo(const Mobility& mobility, const Legend& legend, const Terrain& terrain);
/// Whether such an edge cannot run under a large unit.
bool dividesUnits(std::optional<EdgeKind> kind);
/// Whether the unit could begin with its top left there: on ground that is open to it, with no wall running under it,
/// and on no unit but those named.
bool hasRoomFor(const Encounter& encounter, const UnitEntry& unit, Tile at, const UnitIds& leaving = {});

/// Adds the unit under an id and a name that no other has. Empty if there is no room for it, there or in the list.
std::optional<std::string> addUnit(Encounter& encounter, UnitEntry unit, Tile at);
/// A unit of the type, to give to addUnit. It overrides the side only if the type's is another.
UnitEntry unitOfType(const std::string& typeName, const Settings& type, const std::string& side);
/// Puts a copy of each in the nearest place with room, and returns the copies' ids.
UnitIds duplicateUnits(Encounter& encounter, const UnitIds& ids);
void removeUnits(Encounter& encounter, const UnitIds& ids);

/// Whether there would be room for every one of them.
bool canShiftUnits(const Encounter& encounter, const UnitIds& ids, Shift shift);
void shiftUnits(Encounter& encounter, const UnitIds& ids, Shift shift);
void shiftRoute(Settings& settings, Shift shift);

/// Adds the type under `name` or, if that is taken, a numbered one, which it returns. Empty if the list is full.
std::optional<std::string> addType(Encounter& encounter, const std::string& name, Settings type);
/// The new name must be free.
void renameType(Encounter& encounter, const std::string& from, const std::string& to);
/// The type's units take its values as their own, so the battle stays the same.
void removeType(Encounter& encounter, const std::string& name);
/// Gives a unit another type, or none. With none it keeps the old type's values as its own.
void retype(Encounter& encounter, UnitEntry& unit, const std::string& typeName);
/// Makes a type of all that is not particular to the unit, and gives the unit that type.
std::optional<std::string> makeTypeOf(Encounter& encounter, UnitEntry& unit);

} // namespace sandtable
