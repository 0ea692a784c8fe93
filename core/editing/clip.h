#pragma once

#include "core/editing/unit_edits.h"

namespace sandtable {

/// A piece of an encounter, held as a small encounter of its own so that it can travel as text. It has the unit types
/// that its units need.
struct Clip {
    Encounter piece;
    /// False when only units were copied.
    bool hasTerrain = true;
};

/// The region must be on the map.
Clip copyRegion(const Encounter& encounter, Region region);
Clip copyUnits(const Encounter& encounter, const UnitIds& ids);

/// Lays the clip down with its top left on `at`, and returns the new units' ids. Terrain replaces all that it covers.
/// A unit with no free tile to land on is left out. A type that the encounter already has by name is not replaced.
UnitIds paste(Encounter& encounter, const Clip& clip, Tile at);

} // namespace sandtable
