#pragma once

#include "core/scenario/arsenal.h"

namespace sandtable {

/// With errors, the arsenal is fit only for finding more of them.
Arsenal compileArsenal(const Encounter& encounter, Diagnostics& errors);

/// Works out each unit's stat formulas, with any dice at their mean. The arsenal must have had no errors.
Result<void> settleRecruits(Arsenal& arsenal);

/// One of each type named, as it would be on the board.
Result<Arsenal> arsenalOfTypes(Encounter model, std::span<const std::string> types);

} // namespace sandtable
