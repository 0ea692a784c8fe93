#pragma once

#include "core/lab/design/design.h"
#include "core/lab/findings/findings.h"

namespace sandtable {

/// The verdict, and then a section for each answer, which proposes it.
Findings findingsOf(const Design& design);
/// What the answer changes, a line for each step.
std::vector<std::string> changesIn(const Design& design, const DesignAnswer& answer);

} // namespace sandtable
