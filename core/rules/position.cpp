#include "core/rules/position.h"

#include "core/grid/areas.h"
#include "core/grid/cover.h"

namespace sandtable {

std::array<Position, 2> positionsOf(const World& world, UnitId self, UnitId other, const Placing& placing)
{
    const Grid& grid = world.grid();
    const std::array prints{world.footprintOf(self, placing.self), world.footprintOf(other, placing.other)};
    const std::array facings{placing.selfFacing.value_or(world.unit(self).facing),
                             placing.otherFacing.value_or(world.unit(other).facing)};
    std::array<Position, 2> positions;
    for (const std::size_t one : {0U, 1U}) {
        Position& position = positions[one];
        position.height = grid.heightOf(prints[one]);
        if (self != other && world.arsenal().readsFacing)
            position.quarter =
                grid.lattice().quarterOf(facings[1 - one], grid.wayBetween(prints[1 - one], prints[one]));
        if (self != other && grid.hasCover() && bestCoverOf(grid, prints[one]) != Cover::None) {
            position.shield = shieldAgainst(grid, prints[one], prints[1 - one]).cover;
            position.isFlanked = position.shield == Cover::None;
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
