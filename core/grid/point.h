#pragma once

#include "core/grid/lattice.h"

#include <cmath>
#include <cstdint>

namespace sandtable {

/// Lengths between tiles are whole ten-thousandths of a tile, so that they add up the same everywhere.
inline constexpr int stepsPerTile = 10'000;
inline constexpr int stepsPerDiagonal = 14'142;

inline int fineLength(double tiles)
{
    // Quicker than std::lround. The fraction is exact, so a half goes away from 0 as it does there.
    const double steps = tiles * stepsPerTile;
    const auto whole = static_cast<int>(steps);
    return whole + static_cast<int>(2 * (steps - whole));
}

/// A place on or between tiles' centres.
struct Point {
    int x = 0;
    int y = 0;

    static constexpr Point of(Tile tile) { return {tile.x * stepsPerTile, tile.y * stepsPerTile}; }
    /// The centres of hexes that share a side are one tile apart.
    static constexpr Point of(Tile tile, Lattice lattice)
    {
        constexpr int betweenRanks = 8660;
        const Tile centre = lattice.centreOf(tile);
        if (!lattice.isHex())
            return of(tile);
        return lattice.shiftsColumns() ? Point{centre.x * betweenRanks, centre.y * stepsPerTile / 2}
                                       : Point{centre.x * stepsPerTile / 2, centre.y * betweenRanks};
    }
    bool operator==(const Point&) const = default;
};

constexpr std::int64_t squared(int length)
{
    return std::int64_t{length} * length;
}

constexpr std::int64_t squaredDistance(Point one, Point other)
{
    return squared(one.x - other.x) + squared(one.y - other.y);
}

/// In tiles, for display.
inline double tilesBetween(Point one, Point other)
{
    return std::sqrt(static_cast<double>(squaredDistance(one, other))) / stepsPerTile;
}

} // namespace sandtable
