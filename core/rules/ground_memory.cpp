#include "core/rules/ground_memory.h"

#include "core/grid/shapes.h"

namespace sandtable {

bool GroundMemory::isRebuiltNear(const Ground& ground, Tile from, Tile to)
{
    // A unit leans out by one tile, and has cover from the next.
    constexpr Tile margin{2, 2};
    const Region between = Region::spanning(from, to);
    const Region near{between.first - margin, between.last + margin};
    return std::ranges::any_of(ground.rebuilt, [&](Tile tile) { return near.contains(tile); });
}

} // namespace sandtable
