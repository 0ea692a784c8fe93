#include "core/battle/steering.h"

#include "core/battle/real_time_clock.h"
#include "core/rules/movement/movement.h"

namespace sandtable::realtime {
namespace {

std::optional<Tile> firstFreeTile(const World& world, UnitId unit, Tile direction)
{
    const Grid& grid = world.gridFor(unit);
    for (Cell cell = world.cellOf(unit);;) {
        const Cell next = grid.cellAt(grid.tileAt(cell) + direction);
        bool isOpen = false;
        grid.forEachFreeStep(cell, [&](Cell step, int) { isOpen = isOpen || step == next; });
        const std::optional<UnitId> other = world.occupant(next);
        if (!isOpen || (other && barsTheWay(world, world.sideOf(unit), *other)))
            return std::nullopt;
        if (!other)
            return grid.tileAt(next);
        cell = next;
    }
}

} // namespace

bool isAboutToStop(const World& world, UnitId unit)
{
    if (world.stride(unit).route.empty())
        return true;
    const int left = world.grid().freeDistance(world.stride(unit).from, world.stride(unit).route.front())
        - world.stride(unit).progress;
    return !world.blow(unit).target && left <= fineLength(world.paceOf(unit) / ticksPerSecond);
}

std::optional<Move> stepTowards(const World& world, UnitId unit, Tile direction)
{
    for (const Tile way : {direction, Tile{direction.x, 0}, Tile{0, direction.y}})
        if (const std::optional<Tile> tile = way != Tile{} ? firstFreeTile(world, unit, way) : std::nullopt)
            return Move{unit, *tile};
    return std::nullopt;
}

} // namespace sandtable::realtime
