#include "core/scenario/ground.h"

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

} // namespace sandtable
