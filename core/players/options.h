#pragma once

#include "core/players/ai.h"

namespace sandtable {

/// Turn clock: the few things most worth a second thought, of different kinds, for the unit whose turn it is. The first
/// is what its plan would do.
std::vector<Decision> optionsFor(const Battle& battle, UnitId unit, Ai& ai, std::size_t most);

} // namespace sandtable
