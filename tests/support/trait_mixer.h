#pragma once

#include "core/base/dice.h"
#include "tests/support/fight.h"

namespace sandtable::test {

/// Overrides that give a Mixer's encounter random traits, triggers, resources, weapons and abilities built of effects.
/// They are valid, but a chain of triggers may well have no end.
Overrides mixTraits(Dice& dice, ClockKind clock, std::string_view letters);

} // namespace sandtable::test
