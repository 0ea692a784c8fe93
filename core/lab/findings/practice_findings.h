#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/practice/review.h"
#include "core/lab/studies/plan_study.h"

namespace sandtable {

/// The plan in words, its odds and its price, and last the run to watch.
Findings findingsOf(const PlanStudy& study);
/// The curve, the swings and the costliest choices.
Findings findingsOf(const Timeline& timeline, const Review& review);

} // namespace sandtable
