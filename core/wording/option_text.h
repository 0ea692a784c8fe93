#pragma once

#include "core/battle/battle.h"
#include "core/players/decision.h"

namespace sandtable {

/// It begins with a regular verb, as in "talk to Marsh".
std::string orderPhrase(const World& world, const Command& order);
/// "Move to 4,2 and strike Orc", or "End the turn".
std::string ordersName(const World& world, std::span<const Command> orders);
std::string decisionName(const World& world, UnitId unit, const Decision& decision);

/// Real time: what the unit's AI would set about, were it free to.
std::string urgeName(const Battle& battle, UnitId unit);

} // namespace sandtable
