#pragma once

#include "core/players/decision.h"
#include "core/rules/world.h"

namespace sandtable {

/// "Move to 4,2 and strike Orc", or "End the turn".
std::string decisionName(const World& world, UnitId unit, const Decision& decision);

} // namespace sandtable
