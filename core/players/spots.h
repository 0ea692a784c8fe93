#pragma once

#include "core/players/tried_moves.h"
#include "core/rules/movement/reach.h"

namespace sandtable {

/// The tiles that a unit might end its turn on, and what is known of each. The first is the unit's own. There is a list
/// for each figure, so that one instruction can work on several tiles.
struct Spots {
    /// Each list is padded to a multiple of this, so that no loop has a remainder.
    static constexpr std::size_t block = 8;

    std::size_t count = 0;
    std::vector<Cell> cell;
    std::vector<int> x;
    std::vector<int> y;
    /// A place in the legend, as the unit's gait finds it.
    std::vector<int> terrain;
    /// In health, from the terrain on the way there.
    std::vector<int> harm;
    bool isAnyHarmful = false;
    /// To the nearest opponent.
    std::vector<int> steps;
    std::vector<int> distance;
    /// The distance to the nearest ally, for one that belongs behind them or minds its spacing.
    std::vector<int> toAlly;
    /// In points, were there no cover, and how much of it cover takes away.
    std::vector<double> danger;
    std::vector<double> shelter;
    /// In health: what it should expect to lose there, if all who can come for it do.
    std::vector<double> exposure;
    /// In points: what its ground's triggers would do while the unit waits there, and what height would add to its next
    /// blow, beyond what they would where it is.
    std::vector<double> ofGround;
    /// In points, for being seen by a patrol.
    std::vector<double> ofBeingSeen;
    /// What triggers on the way are worth, once the move has been tried or guessed at. Empty until any has.
    std::vector<std::optional<Passing>> onTheWay;
    /// Where position counts: the way that it would be left facing.
    std::vector<Tile> facing;
    /// With a deed, and what is added to that without one.
    std::vector<double> score;
    std::vector<double> ifIdle;

    /// Begins again with the unit's own tile, and room for that many more.
    void begin(const Grid& grid, Cell own, std::size_t more);
    void add(const Grid& grid, Cell at, int harmOnTheWay)
    {
        const Tile tile = grid.tileAt(at);
        const auto ground = static_cast<int>(grid.terrainIndexAt(at));
        cell[count] = at;
        x[count] = tile.x;
        y[count] = tile.y;
        terrain[count] = ground;
        harm[count++] = harmOnTheWay;
        isAnyHarmful |= harmOnTheWay > 0;
    }

    std::size_t padded() const { return (count + block - 1) / block * block; }
    std::span<const Cell> cells() const { return {cell.data(), count}; }
    bool hasBeenTried(std::size_t spot) const { return !onTheWay.empty() && onTheWay[spot]; }
    Passing passingTo(std::size_t spot) const
    {
        return onTheWay.empty() ? Passing{} : onTheWay[spot].value_or(Passing{});
    }
    /// Sets `distances`, by spot and padded, to those from that footprint of a unit of that size.
    void measure(const Grid& grid, int size, Footprint from, std::vector<int>& distances) const;
};

} // namespace sandtable
