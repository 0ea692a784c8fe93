#pragma once

#include "core/players/decision.h"
#include "core/rules/world.h"

#include <string>

// Face-down units and Knock Early in words. None of these names a face-down unit.

namespace sandtable {

/// Why the rule refuses the side a knock; empty for any other refusal.
std::string describeKnockRefusal(const World& world, SideId side, Refusal refusal);

/// The reckoning of a KnockEarly or FlipReserve trial that was weighed.
std::string cardReason(const World& world, UnitId unit, const Trial& trial);

} // namespace sandtable
