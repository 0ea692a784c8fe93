#pragma once

#include "core/exchange/sync/counterpart.h"
#include "core/exchange/tiled/map.h"

// An encounter's units, and the objects of its linked map.
namespace sandtable {

/// Gives what the linked map would be if its file held those bytes.
using MapReading = std::function<Result<tiled::Map>(std::string_view bytes)>;

/// `encounterPath` is empty for an encounter with no file, whose links are absolute. A unit type that the encounter
/// lacks is looked for in `stock`.
Result<CounterpartPtr> compareWithMap(const Encounter& encounter, const std::string& encounterPath, std::string bytes,
                                      const MapReading& read, const Entries& stock = {});
/// The same from the disk.
Result<CounterpartPtr> compareWithMap(const Encounter& encounter, const std::string& encounterPath,
                                      const Entries& stock = {});

} // namespace sandtable
