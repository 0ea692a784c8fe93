#pragma once

#include "core/exchange/tiled/mapping.h"

namespace sandtable::tiled {

/// Goes by the names and properties that maps commonly have, and by the terrain of the encounter that the map is for.
/// `types` are the unit types on offer.
Mapping guessMapping(const Map& map, const Encounter& base, const Entries& types);

/// Whether an object's class says only what side it is on, as "enemy" does, so that its name says what it is.
bool namesNoType(std::string_view objectClass);

/// Whether a property is called `side`, `team` or `faction`.
bool namesSide(std::string_view property);
/// The side that an object's `side`, `team` or `faction` names, with "enemy" read as foes; empty for none.
std::string sideIn(const Properties& properties);

/// The name among `types` that differs from this one only in case, spacing and a number at its end; empty for none.
std::string typeCalled(std::string_view name, const Entries& types);

} // namespace sandtable::tiled
