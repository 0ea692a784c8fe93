#pragma once

#include "core/lab/causes/inquest.h"

// Of an inquest that has trials.
namespace sandtable {

/// One or two main findings: the best account, or that there is none, and any other cause that is apart from it.
Findings causeFindings(const Scenario& scenario, const Tally& tally, const Inquest& inquest);
/// Every trial.
Section trialSection(const Scenario& scenario, const Inquest& inquest);

} // namespace sandtable
