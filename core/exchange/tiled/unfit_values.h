#pragma once

#include "core/model/owner.h"

namespace sandtable::tiled {

/// Takes from those owners the values that name abilities, traits and the like which the rules do not have, and notes
/// them. A map does not carry such things, and the encounter could not be played with them.
void dropWhatRulesLack(Encounter& encounter, const std::vector<Owner>& owners, std::vector<std::string>& notes);

} // namespace sandtable::tiled
