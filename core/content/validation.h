#pragma once

#include "core/base/diagnostic.h"
#include "core/content/encounter.h"

namespace sandtable {

/// Every error that keeps the encounter from being played.
Diagnostics validate(const Encounter& encounter);

Diagnostics unknownKeyWarnings(const Encounter& encounter);

} // namespace sandtable
