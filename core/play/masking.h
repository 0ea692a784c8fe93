#pragma once

#include "core/rules/perception/observation.h"

// A battle as one side may think ahead in it: with no coming luck, and nothing to tell who a face-down opponent is.
namespace sandtable {

/// In list order.
std::vector<UnitId> hiddenFrom(const World& world, SideId viewer);
/// For the scenario that `masking` gives of those units. `fresh` is a world of it that has yet to begin.
State maskedState(const World& world, SideId viewer, const World& fresh);

} // namespace sandtable
