#pragma once

#include "core/grid/grid.h"

namespace sandtable {

/// One cell that a search for a unit's reach has come to.
struct Footstep {
    Cell cell{};
    Cell from{};
    /// The most that any path leaves. A zone of control leaves none.
    int movesLeft = 0;
    /// The damage of the terrain on the way, or the largest int if it is more.
    int harm = 0;
};

} // namespace sandtable
