#pragma once

#include "core/rules/world.h"

#include <vector>

namespace sandtable {

/// A wall, or a standing unit of any side.
inline bool blocksSight(const World& world, Cell cell)
{
    if (world.grid().blocksSight(cell))
        return true;
    const std::optional<UnitId> occupant = world.occupant(cell);
    return occupant && world.isStanding(*occupant);
}

bool canSee(const World& world, Cell from, Cell to);
/// The same, were the unit to go to `from` first, and so no longer be in its own way.
bool canSeeAfterMoving(const World& world, UnitId unit, Cell from, Cell to);

/// The open cells seen from one, by y and then x, without that cell itself.
std::vector<Cell> visibleCells(const World& world, Cell from);

struct SightBlocker {
    Cell cell{};
    /// Empty for a wall.
    std::optional<UnitId> unit;
};

/// One line, with all that a person needs to see why it is clear or not.
struct SightLine {
    Cell from{};
    Cell to{};
    std::vector<Cell> between;
    /// Nearest first. Under mutual sight a line may be clear in spite of them.
    std::vector<SightBlocker> blockers;
    /// What is in the way when looking back.
    std::vector<SightBlocker> returnBlockers;
    bool clear = false;
    bool returnClear = false;
};

SightLine traceSight(const World& world, Cell from, Cell to);

} // namespace sandtable
