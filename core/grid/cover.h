#pragma once

#include "core/grid/grid.h"

// Cover that has a direction.
namespace sandtable {

/// What shelters a tile on one of its sides.
struct Shield {
    enum class Source : std::uint8_t { Edge, Terrain, Height };

    Cover cover = Cover::None;
    Source source = Source::Edge;
    /// The sheltered cell, and the one across that side.
    Cell cell{};
    Cell beyond{};
};

/// `side` is a place in the lattice's sides. A large unit has only as much as the least sheltered of its tiles there.
Shield shieldOn(const Grid& grid, Footprint print, std::size_t side);
/// The best of those that lie towards the attacker. Raised ground is no shelter from one who stands as high.
Shield shieldAgainst(const Grid& grid, Footprint target, Footprint attacker);
/// On any side.
Cover bestCoverOf(const Grid& grid, Footprint print);

/// The tiles from which a unit can look round the cover that it has from somebody: one at each hand, at most.
struct Peeks {
    std::array<Cell, 4> cells{};
    std::size_t count = 0;

    std::span<const Cell> all() const { return std::span(cells).first(count); }
};

/// Only on squares, and only round full cover.
Peeks peeksFrom(const Grid& grid, Cell cell, Footprint other);

} // namespace sandtable
