#pragma once

#include "core/exchange/tiled/mapping.h"

namespace sandtable::tiled {

/// The encounter's unit types, its rulebook's, and those of `stock` that neither has.
Entries typesOnOffer(const Encounter& encounter, const Entries& stock = {});

/// Makes sure that the encounter has the type: it is copied from `stock`, or else given placeholder stats, which
/// `notes` then says.
Result<void> provideType(Encounter& encounter, const std::string& name, const Entries& stock,
                         std::vector<std::string>& notes);

/// Adds a unit for each object that the mapping makes one. A unit on a wall or on another is added all the same, for
/// validation to flag.
Result<void> importUnits(const Map& map, const Mapping& mapping, const Entries& stock, Encounter& encounter,
                         std::vector<std::string>& notes);

} // namespace sandtable::tiled
