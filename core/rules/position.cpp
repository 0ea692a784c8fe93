#include "core/rules/position.h"

#include "core/grid/areas.h"
#include "core/grid/cover.h"
#include "core/rules/notebook.h"

namespace sandtable {

namespace {

// The cover that one has from the other or, if it has some but none from there, `flanked`.
constexpr unsigned flanked = 3;

unsigned shelterFrom(const Grid& grid, Footprint one, Footprint other)
{
    if (bestCoverOf(grid, one) == Cover::None)
        return indexOf(Cover::None);
    const Cover cover = shieldAgainst(grid, one, other).cover;
    return cover == Cover::None ? flanked : static_cast<unsigned>(cover);
}

} // namespace

std::array<Position, 2> positionsOf(const World& world, UnitId self, UnitId other, const Placing& placing)
{
    const Grid& grid = world.grid();
    const std::array prints{world.footprintOf(self, placing.self), world.footprintOf(other, placing.other)};
    std::array<Position, 2> positions{Position{grid.heightOf(prints[0])}, Position{grid.heightOf(prints[1])}};
    if (self != other && world.arsenal().readsFacing) {
        const Tile way = grid.wayBetween(prints[0], prints[1]);
        positions[0].quarter =
            grid.lattice().quarterOf(placing.otherFacing.value_or(world.unit(other).facing), Tile{} - way);
        positions[1].quarter = grid.lattice().quarterOf(placing.selfFacing.value_or(world.unit(self).facing), way);
    }
    if (self != other && grid.hasCover()) {
        const auto findShelters = [&] {
            return shelterFrom(grid, prints[0], prints[1]) | shelterFrom(grid, prints[1], prints[0]) << 2U;
        };
        unsigned shelters = prints[0].size + prints[1].size == 2
            ? world.notebook().shields.recall(world, placing.self, placing.other, findShelters)
            : findShelters();
        for (Position& position : positions) {
            position.isFlanked = (shelters & 3U) == flanked;
            position.shield = position.isFlanked ? Cover::None : static_cast<Cover>(shelters & 3U);
            shelters >>= 2U;
        }
    }
    positions.front().height = placing.selfHeight.value_or(positions.front().height);
    if (self == other && grid.hasCover())
        positions[0].shield = positions[1].shield = bestCoverOf(grid, prints[0]);
    return positions;
}

Tile headingTowards(const World& world, Footprint from, Footprint to)
{
    return signsOf(stepBetween(world.grid(), from, to));
}

Facing facingOf(Tile heading)
{
    auto facing = Facing::DownRight;
    while (facing != Facing::Down && directionOf(facing) != heading)
        facing = static_cast<Facing>(indexOf(facing) - 1);
    return facing;
}

void turnToAct(World& world, UnitId unit, Cell aim)
{
    if (world.rules().board.facing == FacingRule::ByStep || world.grid().isUnder(world.footprintOf(unit), aim))
        return;
    world.mutableUnit(unit).facing = headingTowards(world, world.footprintOf(unit), world.footprintAt(aim));
}

std::vector<std::pair<Tile, Tile>> headingsFor(const World& world, UnitId unit)
{
    const Lattice lattice = world.grid().lattice();
    const int size = world.sizeOf(unit);
    const auto outward = [&](int along) { return along > 0 ? along * size : (along < 0 ? along : (size - 1) / 2); };
    std::vector<std::pair<Tile, Tile>> headings;
    for (const Tile step : world.grid().hasDiagonals() ? lattice.sidesAndCorners() : lattice.sides())
        headings.emplace_back(signsOf(step), lattice.moved(world.tileOf(unit), {outward(step.x), outward(step.y)}));
    return headings;
}

Tile headingTo(const World& world, UnitId unit, Tile tile)
{
    const Lattice lattice = world.grid().lattice();
    const Tile way = lattice.wayBetween(world.tileOf(unit), tile);
    const int spare = world.sizeOf(unit) - 1;
    return signsOf(lattice.stepAlong(way + way - Tile{spare, spare}, world.grid().hasDiagonals()));
}

} // namespace sandtable
