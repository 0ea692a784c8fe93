#pragma once

#include "core/rules/circumstances.h"

namespace sandtable {

/// Does one effect of a reaction to one unit, if its condition holds. Whatever follows from it goes on the agenda.
void applyEffect(World& world, const Effect& effect, const Reaction& reaction, UnitId recipient, Events& events);

/// What a use or an answer would be made with now; empty if it cannot be made.
std::optional<ActionId> actionFor(const World& world, const Effect& effect, UnitId user, UnitId recipient);

} // namespace sandtable
