#pragma once

#include "core/rules/world.h"

#include <vector>

namespace sandtable {

/// Finds ways across the board for units that step freely: diagonals included, but never round a wall's corner.
/// It keeps its buffers between searches.
class RouteFinder {
public:
    /// The shortest way from the unit's cell to a connected one, last cell first, without the start. Other units
    /// make a cell dearer but never close it, since they may have moved by then.
    void find(const World& world, UnitId unit, Cell goal, std::vector<Cell>& route);

private:
    struct Visit {
        std::uint64_t search = 0;
        std::int64_t cost = 0;
        Cell from{};
    };
    struct Open {
        std::int64_t estimate;
        std::int64_t remaining;
        Cell cell;
        // A total order, so that every library's heap gives the same route.
        auto operator<=>(const Open&) const = default;
    };

    void search(const World& world, UnitId unit, Cell goal, std::vector<Cell>& route);
    void open(const Grid& grid, Cell cell, Cell from, std::int64_t cost, Cell goal);

    std::vector<Visit> m_visits;
    std::vector<Open> m_open;
    std::uint64_t m_search = 0;
};

} // namespace sandtable
