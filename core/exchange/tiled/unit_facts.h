#pragma once

#include "core/exchange/sync/ledger.h"
#include "core/exchange/tiled/unit_import.h"

// A unit as a ledger knows it: its fields and its `type`. Its place is one of Tiled's cells, and its files are counted
// from the map's folder, so that moving the board or the encounter changes neither.
namespace sandtable::tiled {

/// Whether the object has that field as a property of the type `file`.
bool statesFile(const ObjectUnit& read, std::string_view key);

/// What the object says.
Facts factsOf(const Map& map, const ObjectUnit& read);
/// Of its unit, just after the import.
Facts factsAsImported(const Map& map, const ObjectUnit& read);

} // namespace sandtable::tiled
