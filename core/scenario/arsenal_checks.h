#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

namespace sandtable {

/// Actions, traits, statuses and resources, and every name of one.
Diagnostics checkArsenal(const Encounter& encounter);

/// Whether units can pay for what they have, and whether formulas give numbers for them as they start. The encounter
/// must be valid otherwise.
Diagnostics tryArsenal(const Encounter& encounter);

} // namespace sandtable
