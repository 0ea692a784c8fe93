#pragma once

#include "core/lab/findings/findings.h"

namespace sandtable {

inline constexpr std::size_t mostMainFindings = 5;

/// Whether there are too few losses and draws to ask why.
bool hardlyEverLoses(const Scenario& scenario, const Tally& tally);

/// What the counts alone support, which is no cause, with the weightiest first. Empty without a chronicle.
Findings mainFindings(const Scenario& scenario, const Tally& tally);

} // namespace sandtable
