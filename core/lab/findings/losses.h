#pragma once

#include "core/lab/studies/figure.h"

namespace sandtable {

/// The battles that any side but the party won, however long they were.
inline constexpr LengthCount anyLoss{.isOfWins = false, .longest = std::numeric_limits<std::uint32_t>::max()};

} // namespace sandtable
