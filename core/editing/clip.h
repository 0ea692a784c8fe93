#pragma once

#include "core/editing/unit_edits.h"

namespace sandtable {

/// A piece of an encounter, held as a small encounter of its own so that it can travel as text. It has the unit types
/// that its units need, and the grid on which its tiles keep their shape.
struct Clip {
    Encounter piece;
    /// False when only units were copied.
    bool hasTerrain = true;
};

/// The region must be on the map.
Clip copyRegion(const Encounter& encounter, Region region);
Clip copyUnits(const Encounter& encounter, const UnitIds& ids);

/// The tiles of the piece that were copied. Its map may have a rim beyond them, to hold the edges round them.
Region extentOf(const Clip& clip);
/// From the piece's tiles to the encounter's, with the extent's top left on `at`.
Shift landingOf(const Encounter& encounter, const Clip& clip, Tile at);
/// One of the clip's units, with its type's values as its own if the encounter has no such type yet.
UnitEntry asItWouldLand(const Encounter& encounter, const Clip& clip, UnitEntry unit);

/// Lays the clip down with its top left on `at`, and returns the new units' ids. Terrain replaces all that it covers.
/// A unit with no room to land is left out. A type that the encounter already has by name is not replaced.
UnitIds paste(Encounter& encounter, const Clip& clip, Tile at);

} // namespace sandtable
