#pragma once

#include "core/base/vectorised.h"
#include "core/grid/grid.h"
#include "core/scenario/scenario.h"

#include <limits>

namespace sandtable {

/// Some units with their tiles, packed so that a crowd is quickly searched. A diagonal counts as one tile.
class Muster {
public:
    void clear()
    {
        m_units.clear();
        m_tiles.clear();
    }
    void add(UnitId unit, Tile tile)
    {
        m_units.push_back(unit);
        m_tiles.push_back(tile);
    }

    /// In the order that they were added.
    std::span<const UnitId> units() const { return m_units; }

    /// There must be somebody.
    int tilesToNearest(Tile from) const
    {
        int fewest = std::numeric_limits<int>::max();
        for (const Tile tile : m_tiles)
            fewest = lesserOf(fewest, tilesApart(from, tile));
        return fewest;
    }

    template <typename Visit>
    void forEachWithin(Tile from, int tiles, Visit visit) const
    {
        for (std::size_t place = 0; const Tile tile : m_tiles) {
            if (tilesApart(from, tile) <= tiles)
                visit(m_units[place]);
            ++place;
        }
    }

private:
    static int tilesApart(Tile one, Tile other)
    {
        return greaterOf(std::abs(one.x - other.x), std::abs(one.y - other.y));
    }

    std::vector<UnitId> m_units;
    std::vector<Tile> m_tiles;
};

} // namespace sandtable
