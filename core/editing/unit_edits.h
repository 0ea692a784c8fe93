#pragma once

#include "core/grid/shapes.h"
#include "core/model/encounter.h"

#include <optional>
#include <string>
#include <vector>

namespace sandtable {

using UnitIds = std::vector<std::string>;

/// Empty for a unit that has not been given one.
std::optional<Tile> positionOf(const Encounter& encounter, const UnitEntry& unit);
UnitIds unitsIn(const Encounter& encounter, Region region);
/// On the map, not a wall, and held by no unit but those named.
bool isFree(const Encounter& encounter, Tile tile, const UnitIds& leaving = {});

/// Adds the unit on a free tile, under an id and a name that no other has. Empty if the tile or the list is full.
std::optional<std::string> addUnit(Encounter& encounter, UnitEntry unit, Tile at);
/// A unit of the type, to give to addUnit. It overrides the side only if the type's is another.
UnitEntry unitOfType(const std::string& typeName, const Settings& type, const std::string& side);
/// Puts a copy of each on the nearest free tile, and returns the copies' ids.
UnitIds duplicateUnits(Encounter& encounter, const UnitIds& ids);
void removeUnits(Encounter& encounter, const UnitIds& ids);

/// Whether every one of them would land on a free tile.
bool canShiftUnits(const Encounter& encounter, const UnitIds& ids, Tile offset);
void shiftUnits(Encounter& encounter, const UnitIds& ids, Tile offset);
void shiftRoute(Settings& settings, Tile offset);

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
