#pragma once

#include "core/files/text/json.h"
#include "core/lab/studies/assessment.h"

// Private to files/.
namespace sandtable {

/// `met`, and `criteria`: each with its `text`, `measure`, `player`, `atLeast`, `atMost`, `mean`, `low`, `high`, `runs`
/// and `met`. Shares are from 0 to 1. Null where there are no criteria.
OutJson assessmentJson(const Assessment& assessment);

} // namespace sandtable
