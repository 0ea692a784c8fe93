#include "core/grid/cover.h"

namespace sandtable {
namespace {

Shield shieldOfCell(const Grid& grid, Cell cell, std::size_t side)
{
    Shield best{.cell = cell, .beyond = grid.beside(cell, side)};
    const auto offer = [&](Cover cover, Shield::Source source) {
        if (cover > best.cover)
            best = {cover, source, cell, best.beyond};
    };
    if (!grid.contains(grid.tileAt(best.beyond)))
        return best;
    if (const std::optional<EdgeKind> edge = grid.edgeAt(cell, side); edge && edge != EdgeKind::Door)
        offer(edge == EdgeKind::Wall ? Cover::Full : Cover::Half, Shield::Source::Edge);
    const Terrain& terrain = grid.terrainAt(best.beyond);
    const int rise = grid.heightAt(best.beyond) - grid.heightAt(cell);
    const bool countsWalls = grid.rules().coverFromWalls;
    // What stands on lower ground is below the unit's feet.
    if (rise >= 0)
        offer(countsWalls && terrain.isSolid() && terrain.shields == Cover::None ? Cover::Full : terrain.shields,
              Shield::Source::Terrain);
    if (countsWalls && rise > 0)
        offer(rise > 1 ? Cover::Full : Cover::Half, Shield::Source::Height);
    return best;
}

} // namespace

Shield shieldOn(const Grid& grid, Footprint print, std::size_t side)
{
    if (print.size == 1)
        return shieldOfCell(grid, print.at, side);
    std::optional<Shield> least;
    grid.forEachCellOf(print, [&](Cell cell) {
        if (const Shield shield = shieldOfCell(grid, cell, side);
            !grid.isUnder(print, shield.beyond) && (!least || shield.cover < least->cover))
            least = shield;
    });
    return least.value_or(Shield{});
}

Shield shieldAgainst(const Grid& grid, Footprint target, Footprint attacker)
{
    const auto [near, far] = grid.nearestPair(target, attacker);
    const Tile way = grid.wayBetween(near, far);
    Shield best;
    for (std::size_t side = 0; const Tile out : grid.lattice().sides()) {
        const Shield shield = grid.lattice().screens(out, way) ? shieldOn(grid, target, side) : Shield{};
        const bool isOverlooked = grid.isUnder(attacker, shield.beyond)
            || (shield.source == Shield::Source::Height && grid.heightOf(attacker) >= grid.heightAt(shield.beyond));
        if (shield.cover > best.cover && (shield.source == Shield::Source::Edge || !isOverlooked))
            best = shield;
        ++side;
    }
    return best;
}

Cover bestCoverOf(const Grid& grid, Footprint print)
{
    Cover best = Cover::None;
    for (std::size_t side = 0; side < grid.lattice().sides().size(); ++side)
        best = std::max(best, shieldOn(grid, print, side).cover);
    return best;
}

Peeks peeksFrom(const Grid& grid, Cell cell, Footprint other)
{
    const Lattice lattice = grid.lattice();
    const Tile way = grid.wayBetween(cell, grid.nearestOf(other, cell));
    Peeks peeks;
    for (std::size_t side = 0; side < 4 && !lattice.isHex(); ++side) {
        if (!lattice.screens(lattice.sides()[side], way) || shieldOfCell(grid, cell, side).cover != Cover::Full)
            continue;
        for (const std::size_t hand : {side ^ 2U, side ^ 3U})
            if (const Cell peek = grid.beside(cell, hand); !grid.blocksMovement(peek) && !grid.blocksSight(peek)
                && !grid.edgeAt(cell, hand) && grid.heightAt(peek) == grid.heightAt(cell)
                && shieldOfCell(grid, peek, side).cover != Cover::Full)
                peeks.cells[peeks.count++] = peek;
    }
    return peeks;
}

} // namespace sandtable
