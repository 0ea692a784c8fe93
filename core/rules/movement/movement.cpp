#include "core/rules/movement/movement.h"

#include "core/base/lists.h"
#include "core/rules/movement/zones.h"

#include <algorithm>
#include <cassert>

namespace sandtable {

std::optional<Refusal> checkStop(const World& world, UnitId unit, Tile tile)
{
    if (!world.grid().contains(tile))
        return Refusal::OffTheMap;
    const Cell cell = world.grid().cellAt(tile);
    if (world.gridFor(unit).blocksMovement(cell))
        return world.sizeOf(unit) > 1 && !world.grid().blocksMovement(cell) ? Refusal::NoRoom : Refusal::Wall;
    // One that is away, or a body that is ignored, holds no cells, and so needs room even where it is.
    if (world.sizeOf(unit) == 1 || (cell == world.cellOf(unit) && !world.isFree(cell)))
        return world.isFree(cell) ? std::nullopt : std::optional(Refusal::Occupied);
    if (world.hasRoomFor(unit, cell))
        return std::nullopt;
    return world.occupant(cell).value_or(unit) == unit ? Refusal::NoRoom : Refusal::Occupied;
}

bool canChangePlaces(const World& world, UnitId one, UnitId other)
{
    const Grid& grid = world.grid();
    const auto fits = [&](UnitId unit, UnitId partner) {
        bool hasRoom = !world.gridFor(unit).blocksMovement(world.cellOf(partner));
        grid.forEachCellOf(world.footprintOf(unit, world.cellOf(partner)), [&](Cell cell) {
            const UnitId there = world.occupant(cell).value_or(unit);
            hasRoom = hasRoom && (there == unit || there == partner);
        });
        return hasRoom;
    };
    return fits(one, other) && fits(other, one)
        && !grid.overlap(world.footprintOf(one, world.cellOf(other)), world.footprintOf(other, world.cellOf(one)));
}

std::optional<Cell> freeCellNear(const World& world, UnitId unit, Cell wanted)
{
    const Grid& grid = world.gridFor(unit);
    if (!checkStop(world, unit, grid.tileAt(wanted)))
        return wanted;
    std::optional<Cell> nearest;
    for (const Cell cell : grid.openCells())
        if (!checkStop(world, unit, grid.tileAt(cell))
            && (world.areConnected(unit, wanted, cell) || grid.blocksMovement(wanted))
            && (!nearest || grid.freeDistance(wanted, cell) < grid.freeDistance(wanted, *nearest)))
            nearest = cell;
    return nearest;
}

bool isBarredTo(const World& world, UnitId unit, Cell cell)
{
    bool isBarred = false;
    world.grid().forEachCellOf(world.footprintOf(unit, cell), [&](Cell under) {
        const UnitId other = world.occupant(under).value_or(unit);
        isBarred = isBarred || (other != unit && barsTheWay(world, world.sideOf(unit), other));
    });
    return isBarred;
}

} // namespace sandtable
