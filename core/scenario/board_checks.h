#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"
#include "core/scenario/arsenal.h"

namespace sandtable {

/// Tables of costs, of terrains, types and units.
Diagnostics checkMoveCosts(const Encounter& encounter);
/// What the grid or the clock cannot support. The fields must be in range.
Diagnostics checkBoard(const Encounter& encounter);
/// The same for all who may take part, summons included.
Diagnostics checkRecruits(const Encounter& encounter, std::span<const Recruit> recruits);
/// Edges that are between no two tiles of this grid, and movement types that no terrain knows.
Diagnostics boardWarnings(const Encounter& encounter);

} // namespace sandtable
