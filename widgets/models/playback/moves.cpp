#include "widgets/models/playback/moves.h"

#include "core/grid/shapes.h"
#include "core/rules/movement/zones.h"

namespace sandtable {

Tile destinationCovering(const Battle& battle, UnitId unit, Tile tile)
{
    const World& world = battle.world();
    const int spare = world.sizeOf(unit) - 1;
    if (spare == 0)
        return tile;
    const Tile from = world.tileOf(unit);
    const Reach& reach = battle.reach(unit);
    const auto awkwardnessOf = [&](Tile corner) {
        const bool isInReach = world.grid().contains(corner) && reach.contains(world.grid().cellAt(corner));
        return std::pair(!isInReach, world.grid().lattice().stepsAlong(corner - from));
    };
    return std::ranges::min(filledTiles({tile - Tile{spare, spare}, tile}), {}, awkwardnessOf);
}

std::vector<Tile> tilesInReach(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    const Grid& grid = world.grid();
    std::vector<Tile> tiles;
    for (const Cell destination : battle.reach(unit).destinations())
        grid.forEachCellOf(world.footprintOf(unit, destination), [&](Cell cell) {
            if (!grid.isUnder(world.footprintOf(unit), cell))
                tiles.push_back(grid.tileAt(cell));
        });
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    return tiles;
}

std::vector<Tile> zonedTilesInReach(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    if (!world.rules().board.zonesOfControl)
        return {};
    std::vector<Tile> tiles = tilesInReach(battle, unit);
    std::erase_if(tiles, [&](Tile tile) {
        return !zoneHolderAt(world, unit, world.grid().cellAt(destinationCovering(battle, unit, tile)));
    });
    return tiles;
}

std::optional<UnitId> zoneHolderAt(const World& world, UnitId unit, Cell cell)
{
    for (const UnitId other : world.scenario().unitIds())
        if (isInZoneOf(world, other, unit, cell))
            return other;
    return std::nullopt;
}

std::optional<int> movesLeftAt(const Battle& battle, UnitId unit, Cell destination)
{
    const World& world = battle.world();
    const BoardRules& rules = world.rules().board;
    if (!rules.zonesOfControl && !rules.splitMoves && world.grid().isFlatAndSquare())
        return std::nullopt;
    const Reach& reach = battle.reach(unit);
    const std::span<const Cell> ends = reach.destinations();
    const auto found = std::ranges::find(ends, destination);
    if (found == ends.end())
        return std::nullopt;
    return reach.movesLeft()[static_cast<std::size_t>(found - ends.begin())];
}

} // namespace sandtable
