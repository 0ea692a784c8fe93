#include "core/rules/actions/board_effects.h"

#include "core/rules/movement/movement.h"

namespace sandtable {

namespace {

void noteShift(World& world, UnitId unit, Tile from, bool collided, Events& events)
{
    world.report(events, Shifted{unit, from, world.tileOf(unit), collided});
    breakOff(world, unit, events);
}

} // namespace

std::optional<Collision> shove(World& world, UnitId unit, Cell source, int tiles, Events& events)
{
    const Grid& grid = world.grid();
    const Tile from = world.tileOf(unit);
    const Tile heading =
        tiles > 0 ? headingOf(grid, source, world.cellOf(unit)) : headingOf(grid, world.cellOf(unit), source);
    std::optional<Collision> collision;
    for (int left = heading == Tile{} ? 0 : std::abs(tiles); left > 0 && !collision; --left) {
        const Cell here = world.cellOf(unit);
        const Cell next = grid.cellAt(grid.tileAt(here) + heading);
        if (tiles < 0 && (next == source || grid.freeDistance(next, source) >= grid.freeDistance(here, source)))
            break;
        bool isOpen = false;
        grid.forEachFreeStep(here, [&](Cell step, int) { isOpen = isOpen || step == next; });
        if (const std::optional<UnitId> other = world.occupant(next); !isOpen || other) {
            collision = {isOpen && world.isStanding(*other) ? other : std::nullopt, left};
        } else {
            world.place(unit, next);
            treadOn(world, unit, next);
        }
    }
    if (collision || world.tileOf(unit) != from)
        noteShift(world, unit, from, collision.has_value(), events);
    return collision;
}

void swapUnits(World& world, UnitId one, UnitId other, Events& events)
{
    if (one == other)
        return;
    world.swapPlaces(one, other);
    for (const auto& [unit, before] : {std::pair(one, other), std::pair(other, one)}) {
        noteShift(world, unit, world.tileOf(before), false, events);
        treadOn(world, unit, world.cellOf(unit));
    }
}

void teleport(World& world, UnitId unit, Cell to, Events& events)
{
    const Tile from = world.tileOf(unit);
    const std::optional<Cell> cell = to != world.cellOf(unit) ? freeCellNear(world, to) : std::nullopt;
    if (!cell)
        return;
    world.place(unit, *cell);
    noteShift(world, unit, from, false, events);
    treadOn(world, unit, *cell);
}

void summon(World& world, const Effect& effect, SideId side, Cell near, int count, Events& events)
{
    const auto place = static_cast<std::size_t>(&effect - world.arsenal().effects.data());
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!world.isSpare(unit) || world.scenario().unit(unit).summonedBy != place || world.sideOf(unit) != side)
            continue;
        const std::optional<Cell> cell = count-- > 0 ? freeCellNear(world, near) : std::nullopt;
        if (!cell)
            return;
        world.bringIn(unit, *cell);
        // As with a wave, whoever arrives in the middle of a round waits for the next.
        if (world.scenario().hasRounds())
            world.mutableUnit(unit).round = RoundStatus::Done;
        world.report(events, Arrived{unit, world.tileOf(unit)});
        announce(world, Moment::BattleStart, {unit});
    }
}

void changeTerrain(World& world, const Effect& effect, Cell centre, Events& events)
{
    const Terrain& terrain = world.arsenal().lexicon.legend.all()[effect.terrain];
    std::vector<Cell> cells = cellsOf(world.grid(), {AreaShape::Circle, centre, centre, effect.spec.radius});
    if (world.grid().blocksMovement(centre))
        cells.push_back(centre);
    std::erase_if(cells, [&](Cell cell) {
        const char glyph = world.grid().terrainAt(cell).glyph;
        // In real time a unit may still be on the cell that it is leaving.
        const auto isOnIt = [&](UnitId unit) {
            return !world.isAway(unit) && (world.cellOf(unit) == cell || world.footingOf(unit) == cell);
        };
        return glyph == terrain.glyph || glyph == doorGlyph || glyph == exitGlyph
            || (terrain.blocksMovement && std::ranges::any_of(world.scenario().unitIds(), isOnIt));
    });
    if (cells.empty())
        return;
    world.repaint(cells, effect.terrain);
    world.report(events, TerrainChanged{world.grid().tileAt(centre), terrain.name, static_cast<int>(cells.size())});
}

} // namespace sandtable
