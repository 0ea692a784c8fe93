#pragma once

#include "core/model/encounter.h"

namespace sandtable {

/// As addUnit, in the place with room that is nearest to the unit's own position.
std::optional<std::string> addUnitNear(Encounter& encounter, const UnitEntry& unit);
/// Every tile for which hasRoomFor holds, its own among them.
std::vector<Tile> placesWithRoomFor(const Encounter& encounter, const UnitEntry& unit);

} // namespace sandtable
