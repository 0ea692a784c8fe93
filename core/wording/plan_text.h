#pragma once

#include "core/battle/battle.h"
#include "core/players/decision.h"

#include <string>

namespace sandtable {

// The weighed plans of an explanation, in words. The battle must be as it was when the explanation was made.

/// "+12.3".
std::string pointsText(double points);
/// "4,2, then strike Orc".
std::string planName(const World& world, UnitId unit, const Plan& plan);
/// "attack +9.1, avoid danger -2.0", largest first.
std::string partsText(const Plan& plan);
/// What a weighed behaviour makes of the best plan.
std::string weighedReason(const World& world, const Explanation& explanation, const Trial& trial);

/// Empty if no plan ends there.
std::string whyNotPlanAt(const World& world, const Explanation& explanation, Cell cell);
std::string whyNotPlanFor(const World& world, const Explanation& explanation, UnitId other);
std::string whyNotAbility(const World& world, const Explanation& explanation, ActionId ability);

} // namespace sandtable
