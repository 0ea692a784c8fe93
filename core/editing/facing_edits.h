#pragma once

#include "core/editing/unit_edits.h"

namespace sandtable {

/// The ways that a step can go on the encounter's grid, clockwise.
std::vector<Facing> facingsIn(const Encounter& encounter);
/// Turns each unit clockwise to the next of those.
void turnUnits(Encounter& encounter, const UnitIds& ids);

} // namespace sandtable
