#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

#include <span>
#include <vector>

namespace sandtable {

/// Why no unit could stop on the tile, however far it moved.
std::optional<Refusal> checkStop(const World& world, Tile tile);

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
    void search(const World& world, UnitId unit);

    /// In reach order: the order in which the search found them, which puts the cheapest first.
    std::span<const Cell> destinations() const { return {m_destinations.data(), m_destinationCount}; }
    bool contains(Cell cell) const;
    /// The cell from which the path enters a destination.
    Cell stepBefore(Cell destination) const { return m_visits[indexOf(destination)].from; }
    /// From the unit's own cell to a destination, both included.
    std::vector<Cell> pathTo(Cell destination) const;

private:
    struct Visit {
        /// The last search that came by. A wall's is later than any, so it is never new.
        std::uint64_t search = 0;
        Cell from{};
    };

    void searchByBreadth(const World& world, int movement);
    void searchByCost(const World& world, int movement);

    std::vector<Visit> m_visits;
    /// These two have room for every cell, and one to spare.
    std::vector<Cell> m_queue;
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
    std::uint64_t m_search = 0;
    UnitId m_unit{};
    std::uint64_t m_layoutRevision = 0;
};

} // namespace sandtable
