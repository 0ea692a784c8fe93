#pragma once

#include "core/grid/terrain.h"

#include <cstdint>
#include <vector>

namespace sandtable {

/// In a table of costs, for ground that cannot be entered.
inline constexpr int impassable = 99;

/// All about a unit that decides where it can step.
struct Gait {
    /// By place in the legend; 0 where it cannot go.
    std::vector<std::uint8_t> costs;
    /// In levels, up and down.
    int climb = 1;
    int jump = 2;
    /// The side of the square that it fills.
    int size = 1;
    /// Heights, low walls and harmful ground are nothing to it.
    bool flies = false;

    /// That of a unit with nothing set.
    static Gait usualOn(const Legend& legend)
    {
        Gait gait;
        for (const Terrain& terrain : legend.all())
            gait.costs.push_back(static_cast<std::uint8_t>(terrain.blocksMovement ? 0 : terrain.moveCost));
        return gait;
    }

    bool operator==(const Gait&) const = default;
};

} // namespace sandtable
