#pragma once

#include "core/grid/grid.h"

#include <cstdint>
#include <limits>
#include <vector>

namespace sandtable {

/// The walk distance between cells with no route. It compares above every real one.
inline constexpr int noRoute = std::numeric_limits<std::uint16_t>::max();

/// The cheapest walk between cells with only terrain in the way: on plain ground, the fewest steps. A table gives the
/// cost of walking to its source. The last step counts 1, and a tile that does harm counts as a detour of three.
///
/// Tables are built on demand and the oldest is reused once the budget is spent: all pairs on the largest map would
/// need 8 GB. Each thread needs its own.
class WalkDistances {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{96} << 20U;

    /// Distances from one cell, valid until the next call of `from`.
    class Table {
    public:
        Table(const std::uint16_t* steps, Footprint source)
            : m_steps(steps)
            , m_source(source)
        {
        }
        Footprint source() const { return m_source; }
        int to(Cell cell) const { return m_steps[indexOf(cell)]; }

    private:
        const std::uint16_t* m_steps;
        Footprint m_source;
    };

    /// Where the source is the top left of a large unit, the last step is onto any of its cells.
    explicit WalkDistances(const Grid& grid, std::size_t budgetBytes = defaultBudgetBytes, int sourceSize = 1);

    Table from(Cell source)
    {
        const std::vector<std::uint16_t>& steps = m_tables[indexOf(source)];
        if (steps.empty())
            build(source);
        return {steps.data(), {source, m_sourceSize}};
    }

private:
    void build(Cell source);

    const Grid* m_grid;
    int m_sourceSize;
    std::size_t m_capacity;
    std::vector<std::vector<std::uint16_t>> m_tables;
    /// A ring of the cells that have a table.
    std::vector<Cell> m_built;
    std::size_t m_oldest = 0;
    std::vector<Cell> m_queue;
};

/// For each cell, a number shared by exactly the cells that steps join it to, even if only one way; 0 for walls. For a
/// large gait, a cell that it can cover counts with the places from which it does.
std::vector<int> walkRegions(const Grid& grid);

} // namespace sandtable
