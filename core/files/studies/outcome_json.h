#pragma once

#include "core/files/text/json.h"
#include "core/lab/batches/batch.h"

// Private to files/.
namespace sandtable {

/// The outcome fields, which every study gives.
OutJson outcomeJson(const Scenario& scenario, const Tally& tally);

} // namespace sandtable
