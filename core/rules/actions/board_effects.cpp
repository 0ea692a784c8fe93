#include "core/rules/actions/board_effects.h"

#include "core/rules/actions/wounds.h"
#include "core/rules/movement/movement.h"

namespace sandtable {

namespace {

void noteShift(World& world, UnitId unit, Tile from, bool collided, Events& events)
{
    world.report(events, Shifted{unit, from, world.tileOf(unit), collided});
    breakOff(world, unit, events);
}

// Whoever is on the cells that it would move onto; a standing one if there is any.
std::optional<UnitId> unitAhead(const World& world, UnitId unit, Cell next)
{
    std::optional<UnitId> ahead;
    world.grid().forEachCellOf(world.footprintOf(unit, next), [&](Cell cell) {
        if (const UnitId other = world.occupant(cell).value_or(unit);
            other != unit && (!ahead || !world.isStanding(*ahead)))
            ahead = other;
    });
    return ahead;
}

// Whether nothing stops any of the cells at the front of a large unit: no rise, wall or edge.
bool isFrontOpen(const World& world, Footprint print, Tile step)
{
    const Grid& grid = world.grid();
    bool isOpen = true;
    grid.forEachCellOf(print, [&](Cell cell) {
        isOpen = isOpen && (grid.isUnder(print, grid.moved(cell, step)) || grid.canBeShoved(cell, step));
    });
    return isOpen;
}

bool meetsALowWall(const World& world, Footprint print, Tile step)
{
    const Grid& grid = world.grid();
    bool meets = false;
    grid.forEachCellOf(print, [&](Cell cell) {
        for (const Tile way : {Tile{step.x, 0}, Tile{0, step.y}})
            meets = meets
                || (!grid.isUnder(print, grid.moved(cell, way))
                    && grid.edgeBetween(cell, grid.moved(cell, way)) == EdgeKind::LowWall);
    });
    return meets;
}

// Where one step of a push takes it; empty if the board stops it. A large unit that is tipped over a drop goes all the
// way off.
std::optional<Cell> landingOf(const World& world, UnitId unit, Tile step)
{
    const Grid& grid = world.gridFor(unit);
    const Footprint own = world.footprintOf(unit);
    const bool isGrounded = own.size > 1 && !world.spec(unit).mobility.flies;
    if (isGrounded && meetsALowWall(world, own, step))
        return std::nullopt;
    if (grid.canBeShoved(own.at, step))
        return grid.moved(own.at, step);
    Cell cell = own.at;
    for (int slid = 0; isGrounded && slid < own.size && isFrontOpen(world, {cell, own.size}, step); ++slid) {
        cell = grid.moved(cell, step);
        if (!grid.blocksMovement(cell) || !world.hasRoomFor(unit, cell))
            return cell;
    }
    return std::nullopt;
}

void fall(World& world, UnitId unit, UnitId by, int levels, Events& events)
{
    const Mobility& mobility = world.spec(unit).mobility;
    if (!world.isStanding(unit) || mobility.flies || levels <= mobility.jump)
        return;
    world.report(events, Fell{unit, levels});
    const Scene blow{.self = by, .other = unit};
    if (const int damage = world.rules().board.fallDamage * (levels - mobility.jump); damage > 0)
        wound(world, unit, Damaged{.unit = unit, .amount = damage, .by = by}, events, &blow);
}

} // namespace

std::optional<Collision> shove(World& world, UnitId unit, UnitId by, Footprint source, int tiles, Events& events)
{
    const Grid& grid = world.gridFor(unit);
    const Tile from = world.tileOf(unit);
    const Footprint own = world.footprintOf(unit);
    const Tile step = tiles > 0 ? stepBetween(grid, source, own) : stepBetween(grid, own, source);
    const auto gapFrom = [&](Cell cell) {
        const auto [near, far] = grid.nearestPair(world.footprintOf(unit, cell), source);
        return grid.freeDistance(near, far);
    };
    std::optional<Collision> collision;
    std::vector<int> drops;
    for (int left = step == Tile{} ? 0 : std::abs(tiles); left > 0 && !collision; --left) {
        const Cell here = world.cellOf(unit);
        const std::optional<Cell> landing = landingOf(world, unit, step);
        const Cell next = landing.value_or(grid.moved(here, step));
        if (tiles < 0 && (gapFrom(next) == 0 || gapFrom(next) >= gapFrom(here)))
            break;
        const bool isOpen = landing.has_value();
        if (const std::optional<UnitId> other = isOpen ? unitAhead(world, unit, next) : std::nullopt;
            !isOpen || other) {
            collision = {other && world.isStanding(*other) ? other : std::nullopt, left};
        } else {
            world.place(unit, next);
            treadOn(world, unit, next);
            if (const int drop = grid.heightAt(here) - grid.heightAt(next); drop > 0)
                drops.push_back(drop);
        }
    }
    if (collision || world.tileOf(unit) != from)
        noteShift(world, unit, from, collision.has_value(), events);
    for (const int levels : drops)
        fall(world, unit, by, levels, events);
    return collision;
}

void swapUnits(World& world, UnitId one, UnitId other, Events& events)
{
    if (one == other || !canChangePlaces(world, one, other))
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
    const std::optional<Cell> cell = to != world.cellOf(unit) ? freeCellNear(world, unit, to) : std::nullopt;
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
        const std::optional<Cell> cell = count-- > 0 ? freeCellNear(world, unit, near) : std::nullopt;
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
    if (std::ranges::count(cells, centre) == 0)
        cells.push_back(centre);
    std::erase_if(cells, [&](Cell cell) {
        const char glyph = world.grid().terrainAt(cell).glyph;
        // In real time a unit may still be on the cell that it is leaving.
        const auto isOnIt = [&](UnitId unit) {
            return !world.isAway(unit)
                && (world.grid().isUnder(world.footprintOf(unit), cell) || world.footingOf(unit) == cell);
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
