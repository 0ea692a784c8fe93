#include "core/rules/actions/threat.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/movement/movement.h"

namespace sandtable {

std::vector<Cell> threatenedCells(World world, SideId side, const std::stop_token& stop)
{
    std::vector<bool> isThreatened(world.grid().cellCount());
    Reach reach(world.grid());
    for (const UnitId foe : world.scenario().rivalsOf(side)) {
        if (!world.isStanding(foe))
            continue;
        reach.search(world, foe);
        std::vector<Cell> stands(reach.destinations().begin(), reach.destinations().end());
        // Its own cell is last, which also puts it back.
        stands.push_back(world.cellOf(foe));
        for (const Cell stand : stands) {
            if (stop.stop_requested())
                return {};
            world.place(foe, stand);
            for (const Cell cell : cellsInRange(world, foe, stand))
                isThreatened[indexOf(cell)] = true;
        }
    }
    std::vector<Cell> cells = world.grid().openCells();
    std::erase_if(cells, [&](Cell cell) { return !isThreatened[indexOf(cell)]; });
    return cells;
}

} // namespace sandtable
