#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

namespace sandtable {

/// Each terrain's glyph, and that the map uses no other.
Diagnostics checkTerrain(const Encounter& encounter);

/// Zones, objectives and waves: that whatever they name exists.
Diagnostics checkPlot(const Encounter& encounter);

} // namespace sandtable
