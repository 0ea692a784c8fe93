#pragma once

#include "core/battle/battle.h"

namespace sandtable {

/// Every command that the gate would accept now, but for a tester's interventions, in a fixed order.
std::vector<Command> legalOrders(const Battle& battle);

} // namespace sandtable
