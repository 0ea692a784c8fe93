#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

namespace sandtable {

/// Until anybody has moved or acted, or any real time has passed.
bool isBeforeTheBattle(const World& world);

std::optional<Refusal> check(const World& world, const Deploy& command);
/// Changes places with an ally that is already there.
void carryOut(World& world, const Deploy& command, Events& events);

} // namespace sandtable
