#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

namespace sandtable {

/// Abilities, statuses, and the names of abilities in units and types.
Diagnostics checkArsenal(const Encounter& encounter);
/// Tries each unit's abilities on every unit, as they start. The encounter must be valid otherwise.
Diagnostics tryAbilities(const Encounter& encounter);

} // namespace sandtable
