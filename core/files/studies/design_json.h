#pragma once

#include "core/lab/design/design.h"

namespace sandtable {

/// What `design --json` prints.
std::string toJson(const Design& design, std::uint64_t seed);

} // namespace sandtable
