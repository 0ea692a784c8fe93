#pragma once

#include "core/rules/perception/sight.h"

#include <span>
#include <string>

namespace sandtable {

/// "wall 4,2 and Ada 5,2".
std::string describe(const World& world, std::span<const SightBlocker> blockers);
/// Whether the line is clear, what blocks it, whether that holds one way only, and any cover or height.
std::string describe(const World& world, const SightLine& line);

} // namespace sandtable
