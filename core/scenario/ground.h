#pragma once

#include "core/grid/grid.h"

#include <span>
#include <vector>

namespace sandtable {

/// The board as one gait finds it.
struct Walkway {
    Grid grid;
    /// By Cell, as `walkRegions` gives them.
    std::vector<int> regions;
};

/// The board for each gait. The first is the usual one, of which sight, ranges and cover are asked.
struct Ground {
    std::vector<Walkway> walkways;

    /// `grid` is for the first of the gaits. `regions` are its own, if they are known.
    Ground(Grid grid, std::span<const Gait> gaits, std::vector<int> regions = {});
};

} // namespace sandtable
