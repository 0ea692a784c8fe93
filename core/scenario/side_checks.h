#pragma once

#include "core/base/diagnostic.h"
#include "core/model/encounter.h"

namespace sandtable {

/// Any name makes a side, so `Foes` beside `foes` would set allies against each other without a word.
Diagnostics misspeltSideWarnings(const Encounter& encounter);

} // namespace sandtable
