#pragma once

#include "core/battle/battle.h"

#include <string>

namespace sandtable {

/// "1.25 s".
std::string secondsText(Tick ticks);

/// One or two words: "patrolling", "chasing", "watching the door".
std::string alertName(const World& world, UnitId unit);
/// Why the unit is in that state, and when it will leave it.
std::string alertReason(const World& world, UnitId unit);
/// In real time: what the unit's AI is doing at this instant.
std::string impulseText(const Battle& battle, UnitId unit);

} // namespace sandtable
