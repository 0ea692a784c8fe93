#pragma once

#include "core/lab/findings/findings.h"

namespace sandtable {

/// With every field that the study turned called as the forms call it, and not by its path.
Findings inDesignersWords(const Encounter& encounter, Findings findings);

} // namespace sandtable
