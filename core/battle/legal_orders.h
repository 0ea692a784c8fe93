#pragma once

#include "core/battle/battle.h"

namespace sandtable {

/// Every command that the gate would accept now, but for a tester's interventions, in a fixed order.
std::vector<Command> legalOrders(const Battle& battle);
/// Without the orders and deployments of any other unit. In real time, it lists only the walks that end within
/// `walkRadius` tiles of the unit each way.
std::vector<Command> legalOrdersOf(const Battle& battle, UnitId unit, int walkRadius);

} // namespace sandtable
