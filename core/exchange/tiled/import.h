#pragma once

#include "core/exchange/tiled/mapping.h"

namespace sandtable::tiled {

struct Imported {
    /// It may be unfinished, as it is with start tiles and no party.
    Encounter encounter;
    /// All that the map has and the encounter does not, a line for each.
    std::vector<std::string> ignored;
    /// One of those lines, or empty.
    std::string unevenAi = {};
};

/// The encounter's rules, terrain and unit types, without its map and all that is placed on it.
Encounter rulesOf(Encounter encounter);

/// Gives `base` the map's terrain, zones and units in place of its own, and the link. A unit type that `base` lacks is
/// looked for in `stock`.
Result<Imported> importMap(const Map& map, const Link& link, Encounter base, const Entries& stock = {});

/// Brings up to date the line, if any, that says that the sides do not have the same AI.
void noteUnevenAi(Imported& imported);

/// Takes the grid, terrain and zones again, and any heights and edges that the mapping gives. Other heights and edges
/// stay on their cells of the Tiled map, and so do units, whatever is there now.
Result<Imported> reloadMap(const Map& map, const Link& link, Encounter encounter);

/// The ids of the units that stand where they cannot, or outside the map.
std::vector<std::string> strandedUnits(const Encounter& encounter);

} // namespace sandtable::tiled
