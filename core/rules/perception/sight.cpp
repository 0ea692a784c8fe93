#include "core/rules/perception/sight.h"

#include "core/grid/shapes.h"
#include "core/rules/notebook.h"

namespace sandtable {
namespace {

bool isMutual(const World& world)
{
    return world.rules().sight == SightRule::Mutual;
}

// These two are for plain sight, where a wall or any standing unit is all that can be in the way.
bool blocksSight(const World& world, Cell cell)
{
    if (world.grid().blocksSight(cell))
        return true;
    const std::optional<UnitId> occupant = world.occupant(cell);
    return occupant && world.isStanding(*occupant);
}

template <typename Blocks>
bool isClear(const World& world, Cell viewer, Cell seen, Blocks blocks)
{
    return !world.grid().findOnLine(viewer, seen, blocks)
        || (isMutual(world) && !world.grid().findOnLine(seen, viewer, blocks));
}

Gaze gazeBetween(const World& world, Cell from, Cell to)
{
    return {world.footprintAt(from), world.footprintAt(to), world.occupant(from), world.occupant(to)};
}

std::optional<UnitId> unitInTheWay(const World& world, const Gaze& gaze, Cell cell)
{
    const std::optional<UnitId> unit = world.occupant(cell);
    if (!unit || !gaze.heedsUnits || !world.isStanding(*unit) || unit == gaze.viewer || unit == gaze.seen)
        return std::nullopt;
    const SightBlockers rule = world.rules().board.sightBlockers;
    const bool isAlly = gaze.viewer && world.sideOf(*gaze.viewer) == world.sideOf(*unit) && !world.spec(*unit).isProp;
    return rule == SightBlockers::Everyone || (rule == SightBlockers::Opponents && !isAlly) ? unit : std::nullopt;
}

auto tracerOf(const World& world, const Gaze& gaze, Cell from, Cell to)
{
    return LineTracer(
        world.grid(), from, to,
        [&](Cell cell) { return world.grid().blocksSight(cell) ? statureOfTerrain(world.grid(), cell) : 0; },
        [&](Cell cell) {
            const std::optional<UnitId> unit = unitInTheWay(world, gaze, cell);
            return unit ? statureOf(world.sizeOf(*unit)) : 0;
        });
}

// Shows `isEnough` each cell that one end looks from, until it gives true: its own, and then any that it leans out to.
template <typename Visit>
bool anyEyeOf(const World& world, Footprint end, Footprint other, Visit isEnough)
{
    bool isFound = false;
    world.grid().forEachCellOf(end, [&](Cell cell) { isFound = isFound || isEnough(cell); });
    if (isFound || end.size > 1 || !world.rules().board.leanOut || world.grid().distance(end, other) <= 1)
        return isFound;
    const Peeks peeks = peeksFrom(world.grid(), end.at, other);
    return std::ranges::any_of(peeks.all(), isEnough);
}

std::optional<std::pair<Cell, Cell>> clearLineOf(const World& world, const Gaze& gaze)
{
    std::optional<std::pair<Cell, Cell>> line;
    const auto isOpen = [&](Cell from, Cell to) {
        if (tracerOf(world, gaze, from, to).isClearEitherWay(isMutual(world)))
            line = {from, to};
        return line.has_value();
    };
    const auto [near, far] = world.grid().nearestPair(gaze.from, gaze.to);
    if (!isOpen(near, far) && (gaze.from.size + gaze.to.size > 2 || world.rules().board.leanOut))
        anyEyeOf(world, gaze.from, gaze.to, [&, first = std::pair(near, far)](Cell from) {
            return anyEyeOf(world, gaze.to, gaze.from,
                            [&](Cell to) { return std::pair(from, to) != first && isOpen(from, to); });
        });
    return line;
}

// Between two cells. A line keeps to the rectangle of its ends, but for a lean or, on hexes, a zigzag.
bool mayHaveUnitsInTheWay(const World& world, const Gaze& gaze)
{
    const Grid& grid = world.grid();
    const BoardRules& rules = world.rules().board;
    if (!gaze.heedsUnits || rules.sightBlockers == SightBlockers::Nobody)
        return false;
    const int margin = rules.leanOut || grid.lattice().isHex() ? 1 : 0;
    const Region ends = Region::spanning(grid.tileAt(gaze.from.at), grid.tileAt(gaze.to.at));
    return std::ranges::any_of(world.scenario().unitIds(), [&](UnitId unit) {
        const int before = margin + world.sizeOf(unit) - 1;
        return Region{ends.first - Tile{before, before}, ends.last + Tile{margin, margin}}.contains(world.tileOf(unit))
            && unitInTheWay(world, gaze, world.cellOf(unit));
    });
}

SightBlocker blockerOf(const World& world, const Gaze& gaze, const Obstacle& met)
{
    return {met.cell, met.kind == Obstacle::Kind::Filling ? unitInTheWay(world, gaze, met.cell) : std::nullopt,
            met.kind, met.other};
}

// On hexes, where the line has a choice of two: the one that is clear, or else one that stays on the map.
Lean leanOf(const World& world, const Gaze& gaze, Cell from, Cell to)
{
    const Grid& grid = world.grid();
    const auto tracer = tracerOf(world, gaze, from, to);
    if (!grid.lattice().isHex() || tracer.isClear(Lean::One))
        return Lean::One;
    const bool staysOn =
        std::ranges::all_of(grid.cellsBetween(from, to), [&](Cell cell) { return grid.contains(grid.tileAt(cell)); });
    return staysOn && !tracer.isClear(Lean::Other) ? Lean::One : Lean::Other;
}

std::vector<SightBlocker> blockersOn(const World& world, const Gaze& gaze, Cell from, Cell to)
{
    std::vector<SightBlocker> blockers;
    tracerOf(world, gaze, from, to).trace(leanOf(world, gaze, from, to), [&](const Obstacle& met) {
        const SightBlocker blocker = blockerOf(world, gaze, met);
        if (blockers.empty() || !blocker.unit || blockers.back().unit != blocker.unit)
            blockers.push_back(blocker);
        return false;
    });
    return blockers;
}

std::vector<SightBlocker> overlookedOn(const World& world, const Gaze& gaze, const SightLine& line)
{
    std::vector<SightBlocker> overlooked;
    Cell last = line.from;
    const auto noteEdgeTo = [&](Cell cell) {
        if (world.grid().contains(world.grid().tileAt(last)) && world.grid().edgeBetween(last, cell) == EdgeKind::Wall)
            overlooked.push_back({last, std::nullopt, Obstacle::Kind::Edge, cell});
        last = cell;
    };
    for (const Cell cell : line.between) {
        noteEdgeTo(cell);
        if (world.grid().blocksSight(cell) || unitInTheWay(world, gaze, cell))
            overlooked.push_back({cell, unitInTheWay(world, gaze, cell)});
    }
    noteEdgeTo(line.to);
    return overlooked;
}

} // namespace

bool canSee(const World& world, const Gaze& gaze)
{
    if (gaze.from.size + gaze.to.size > 2)
        return clearLineOf(world, gaze).has_value();
    const auto isClearOfGround = [&] {
        return clearLineOf(world, {.from = gaze.from, .to = gaze.to, .heedsUnits = false}) ? 1U : 0U;
    };
    return world.notebook().sight.recall(world, gaze.from.at, gaze.to.at, isClearOfGround) != 0
        && (!mayHaveUnitsInTheWay(world, gaze) || clearLineOf(world, gaze));
}

bool canSee(const World& world, Cell from, Cell to)
{
    if (!world.scenario().hasPlainSight()) [[unlikely]]
        return canSee(world, gazeBetween(world, from, to));
    return isClear(world, from, to, [&](Cell cell) { return blocksSight(world, cell); });
}

bool canSeeAfterMoving(const World& world, UnitId unit, Cell from, Cell to)
{
    if (!world.scenario().hasPlainSight()) [[unlikely]]
        return canSee(world, {world.footprintOf(unit, from), world.footprintAt(to, unit), unit, world.occupant(to)});
    const Cell left = world.cellOf(unit);
    return isClear(world, from, to,
                   [&](Cell cell) { return cell == left ? world.grid().blocksSight(cell) : blocksSight(world, cell); });
}

std::vector<Cell> visibleCells(const World& world, Cell from)
{
    std::vector<Cell> cells = world.grid().openCells();
    if (!world.scenario().hasPlainSight()) {
        std::erase_if(cells, [&, own = world.footprintAt(from)](Cell cell) {
            return world.grid().isUnder(own, cell) || !canSee(world, from, cell);
        });
        return cells;
    }
    // On a large map the lines cross millions of cells, so each is asked only once.
    std::vector<std::uint8_t> isOpaque(world.grid().cellCount());
    for (std::size_t index = 0; index < isOpaque.size(); ++index)
        isOpaque[index] = blocksSight(world, static_cast<Cell>(index)) ? 1 : 0;
    const auto blocks = [&](Cell cell) { return isOpaque[indexOf(cell)] != 0; };
    std::erase_if(cells, [&](Cell cell) { return cell == from || !isClear(world, from, cell, blocks); });
    return cells;
}

SightLine traceSight(const World& world, Cell from, Cell to)
{
    const Grid& grid = world.grid();
    const Gaze gaze = gazeBetween(world, from, to);
    const Gaze back{gaze.to, gaze.from, gaze.seen ? gaze.seen : gaze.viewer, gaze.viewer};
    const std::optional<std::pair<Cell, Cell>> open = clearLineOf(world, gaze);
    const auto [eye, mark] = open.value_or(grid.nearestPair(gaze.from, gaze.to));
    SightLine line{.from = eye,
                   .to = mark,
                   .between = grid.cellsBetween(eye, mark, leanOf(world, gaze, eye, mark)),
                   .blockers = blockersOn(world, gaze, eye, mark),
                   .returnBlockers = blockersOn(world, back, mark, eye),
                   .clear = open.has_value(),
                   .returnClear = canSee(world, back),
                   .leans = !grid.isUnder(gaze.from, eye) || !grid.isUnder(gaze.to, mark),
                   .above = grid.heightOf(gaze.from) - grid.heightOf(gaze.to)};
    if (line.blockers.empty())
        line.overlooked = overlookedOn(world, gaze, line);
    if (grid.hasCover() && !grid.overlap(gaze.from, gaze.to)) {
        line.shield = shieldAgainst(grid, gaze.to, gaze.from);
        line.isFlanked = line.shield.cover == Cover::None && bestCoverOf(grid, gaze.to) != Cover::None;
    }
    return line;
}

} // namespace sandtable
