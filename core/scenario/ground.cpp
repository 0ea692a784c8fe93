#include "core/scenario/ground.h"

#include "core/base/digest.h"
#include "core/grid/walk_distances.h"

namespace sandtable {

Ground::Ground(Grid grid, std::span<const Gait> gaits, std::vector<int> regions)
{
    for (const Gait& gait : gaits)
        grid.admit(gait);
    if (regions.empty())
        regions = walkRegions(grid);
    walkways.push_back({std::move(grid), std::move(regions)});
    for (const Gait& gait : gaits.subspan(1)) {
        Grid walked = walkways.front().grid.walkedBy(gait);
        std::vector<int> own = walkRegions(walked);
        walkways.push_back({std::move(walked), std::move(own)});
    }
}

Ground Ground::repainted(std::span<const std::pair<Cell, std::size_t>> repaints, std::span<const Gait> gaits) const
{
    const Walkway& usual = walkways.front();
    Grid grid = usual.grid;
    bool changesRoutes = false;
    bool changesSteps = false;
    for (const auto& [cell, terrain] : repaints) {
        grid.repaint(cell, terrain);
        changesRoutes = changesRoutes || grid.blocksMovement(cell) != usual.grid.blocksMovement(cell);
        changesSteps = changesSteps || grid.terrainAt(cell).damage != usual.grid.terrainAt(cell).damage;
        for (const Gait& gait : gaits)
            changesSteps = changesSteps || gait.costs[terrain] != gait.costs[usual.grid.terrainIndexAt(cell)];
    }
    Ground ground(std::move(grid), gaits, changesRoutes ? std::vector<int>() : usual.regions);
    ground.isWalkedAsBefore = !changesSteps;
    const auto buildOf = [](const Terrain& any) {
        return std::tuple(any.blocksMovement, any.blocksSight, any.shields, any.tall);
    };
    for (const auto& [cell, terrain] : repaints) {
        if (buildOf(usual.grid.legend().all()[terrain]) == buildOf(usual.grid.terrainAt(cell)))
            continue;
        ground.rebuilt.push_back(usual.grid.tileAt(cell));
        ground.rebuildingMark = blend(ground.rebuildingMark, indexOf(cell) << 8U | terrain);
    }
    return ground;
}

} // namespace sandtable
