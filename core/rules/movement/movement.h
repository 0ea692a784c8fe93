#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

#include <span>
#include <vector>

namespace sandtable {

/// Why no unit could stop on the tile, however far it moved.
std::optional<Refusal> checkStop(const World& world, Tile tile);

/// That cell or, if it is taken, the nearest free one that it connects to.
std::optional<Cell> freeCellNear(const World& world, Cell wanted);

/// Allies and the knocked out can be walked through.
inline bool barsTheWay(const World& world, SideId side, UnitId other)
{
    return world.isStanding(other) && world.sideOf(other) != side;
}

/// Where a unit can move. It keeps its buffers, and its answer while the world's layout stays the same.
class Reach {
public:
    explicit Reach(const Grid& grid);

    /// Always give it the same world.
    void search(const World& world, UnitId unit, int moves = 1);

    /// In reach order: the order in which the search found them, which puts the cheapest first.
    std::span<const Cell> destinations() const { return {m_destinations.data(), m_destinationCount}; }
    bool contains(Cell cell) const;
    /// The cell from which the path enters a destination.
    Cell stepBefore(Cell destination) const;
    /// From the unit's own cell to a destination, both included.
    std::vector<Cell> pathTo(Cell destination) const;
    /// Sets, for each cell that the search came to, the damage of the terrain on the way there. `harm` is by Cell.
    void sumHarm(const Grid& grid, std::vector<double>& harm) const;

private:
    struct Visit {
        Cell cell{};
        Cell from{};
    };

    std::span<const Visit> visits() const { return {m_visits.data(), m_visitCount}; }
    void survey(const Grid& grid);
    void searchByBreadth(const World& world, int movement);
    void searchByCost(const World& world, int movement);

    /// By Cell: 1 for one that is no wall and, during a search, has not been come to.
    std::vector<std::uint16_t> m_isNew;
    /// In the order found, from the unit's own cell. It and the destinations have room for every cell, and one to
    /// spare.
    std::vector<Visit> m_visits;
    std::size_t m_visitCount = 0;
    std::vector<Cell> m_destinations;
    std::size_t m_destinationCount = 0;

    /// Cheapest first, then least harmful, then first found.
    struct Lead {
        int cost;
        std::int64_t harm;
        std::size_t found;
        Cell cell;
        Cell from;

        auto operator<=>(const Lead&) const = default;
    };
    std::vector<Lead> m_leads;

    std::shared_ptr<const Ground> m_ground;
    UnitId m_unit{};
    int m_moves = 1;
    std::uint64_t m_layoutRevision = 0;
};

} // namespace sandtable
