#pragma once

#include "core/lab/findings/findings.h"

namespace sandtable {

/// One page that needs no other file and no network: the map, the batch with its heat maps, and any further findings.
/// The tally must have its details.
std::string htmlReport(const Scenario& scenario, const Tally& tally, std::uint64_t seed, const Findings& further);

} // namespace sandtable
