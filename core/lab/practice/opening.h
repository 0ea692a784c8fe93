#pragma once

#include "core/lab/practice/tryouts.h"

namespace sandtable {

/// Turn clock: goes through the side's turns about the first blows, tries other tiles to end each on, and keeps any
/// that does better. It goes through them again until that share of the budget is spent.
GamePlan withOpening(GamePlan plan, Ideas& ideas, Tryouts& tryouts, double share);

} // namespace sandtable
