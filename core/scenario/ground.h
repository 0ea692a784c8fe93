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
    /// Its steps cost and harm each gait as they did before it was repainted.
    bool isWalkedAsBefore = true;
    /// The tiles on which a repaint has changed what could block a line or shield a unit, and a number that stands for
    /// those changes; 0 for none.
    std::vector<Tile> rebuilt;
    std::uint64_t rebuildingMark = 0;

    /// `grid` is for the first of the gaits. `regions` are its own, if they are known.
    Ground(Grid grid, std::span<const Gait> gaits, std::vector<int> regions = {});
    /// With each of those cells at that place in the legend.
    Ground repainted(std::span<const std::pair<Cell, std::size_t>> repaints, std::span<const Gait> gaits) const;
};

} // namespace sandtable
