#pragma once

#include "core/rules/world.h"

namespace sandtable {

/// The outcome that the units' condition and places have already settled, if any.
std::optional<Outcome> judge(const World& world);

void endBattle(World& world, Outcome outcome, Events& events);

} // namespace sandtable
