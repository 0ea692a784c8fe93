#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

namespace sandtable {

/// Every error that keeps the encounter from being played.
Diagnostics validate(const Encounter& encounter);
/// The part that needs no map and no units: values, stats, formulas and terrain.
Diagnostics validateModel(const Encounter& encounter);

Diagnostics unknownKeyWarnings(const Encounter& encounter);
/// Values for stats that the rules do not declare.
Diagnostics strayStatWarnings(const Encounter& encounter);

} // namespace sandtable
