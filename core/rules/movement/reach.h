#pragma once

#include "core/base/digest.h"
#include "core/rules/footstep.h"
#include "core/rules/world.h"

namespace sandtable {

/// Where a unit can move. It keeps its buffers, and its answer while the world's layout stays the same.
class Reach {
public:
    explicit Reach(const Grid& grid);

    /// Always give it the same world.
    void search(const World& world, UnitId unit, int moves = 1);

    /// In reach order: the order in which the search found them, which puts the cheapest first.
    std::span<const Cell> destinations() const { return {m_destinations.data(), m_destinationCount}; }
    /// The last step to the destination at that place in the list.
    const Footstep& arrivalAt(std::size_t place) const { return m_footsteps[m_arrivals[place]]; }
    const Footstep& arrivalAt(Cell destination) const;
    bool contains(Cell cell) const { return std::ranges::find(destinations(), cell) != destinations().end(); }
    /// For each destination.
    std::vector<int> movesLeft() const;
    /// From the unit's own cell to a destination, both included.
    std::vector<Cell> pathTo(Cell destination) const;

private:
    struct Lead {
        int cost;
        std::int64_t harm;
        Cell cell;
        Cell from;
    };
    /// The last search in which a cell was closed, and in which it was in a zone of control.
    struct Mark {
        std::uint32_t closedIn = 0;
        std::uint32_t zonedIn = 0;
    };

    std::span<const Footstep> footsteps() const { return {m_footsteps.data(), m_footstepCount}; }
    template <typename Visit>
    void forEachObstacle(const World& world, Visit visit) const;
    Digest likenessOfSearch(const World& world) const;
    void searchAnew(const World& world);
    void markObstacle(const World& world, UnitId other, bool holdsZone);
    void searchByBreadth(const Grid& grid);
    void searchByCost(const World& world);
    void listDestinations(const World& world);

    /// In the order found, from the unit's own cell. These three have room for every cell, and one to spare.
    std::vector<Footstep> m_footsteps;
    std::vector<Cell> m_destinations;
    /// For each destination, its place among the footsteps.
    std::vector<std::uint32_t> m_arrivals;
    std::size_t m_footstepCount = 0;
    std::size_t m_destinationCount = 0;
    /// Cheapest first, then least harmful, then first found.
    std::vector<Lead> m_leads;
    /// By Cell.
    std::vector<Mark> m_marks;
    std::uint32_t m_searches = 0;

    UnitId m_unit{};
    int m_movement = 0;
    std::uint64_t m_layoutRevision = 0;
};

} // namespace sandtable
