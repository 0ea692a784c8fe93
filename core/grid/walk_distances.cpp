#include "core/grid/walk_distances.h"

#include <queue>

#include <utility>

namespace sandtable {
namespace {

// Breadth first from `source`. `enter(cell, from)` says whether an open cell is new. The queue holds any cell count.
template <typename Enter>
void flood(const Grid& grid, Cell source, std::vector<Cell>& queue, Enter enter)
{
    std::size_t tail = 0;
    queue[tail++] = source;
    for (std::size_t head = 0; head < tail; ++head) {
        const Cell from = queue[head];
        for (const Cell next : grid.neighbours(from))
            if (!grid.blocksMovement(next) && enter(next, from))
                queue[tail++] = next;
    }
}

void weigh(const Grid& grid, Cell source, std::vector<std::uint16_t>& steps)
{
    constexpr int harmToll = 3;
    std::priority_queue<std::pair<int, Cell>, std::vector<std::pair<int, Cell>>, std::greater<>> open;
    for (open.emplace(0, source); !open.empty();) {
        const int sofar = open.top().first;
        const Cell from = open.top().second;
        open.pop();
        if (sofar != steps[indexOf(from)])
            continue;
        grid.forEachStep(from, [&](Cell next) {
            const int toll =
                (from == source ? 1 : grid.moveCost(from)) + (grid.terrainAt(next).damage > 0 ? harmToll : 0);
            if (const int cost = std::min(noRoute - 1, sofar + toll); cost < steps[indexOf(next)]) {
                steps[indexOf(next)] = static_cast<std::uint16_t>(cost);
                open.emplace(cost, next);
            }
        });
    }
}

} // namespace

WalkDistances::WalkDistances(const Grid& grid, std::size_t budgetBytes)
    : m_grid(&grid)
    , m_capacity(std::max<std::size_t>(1, budgetBytes / (grid.cellCount() * sizeof(std::uint16_t))))
    , m_tables(grid.cellCount())
    , m_queue(grid.cellCount())
{
}

void WalkDistances::build(Cell source)
{
    std::vector<std::uint16_t>& steps = m_tables[indexOf(source)];
    if (m_built.size() < m_capacity) {
        m_built.push_back(source);
    } else {
        steps.swap(m_tables[indexOf(std::exchange(m_built[m_oldest], source))]);
        m_oldest = (m_oldest + 1) % m_capacity;
    }
    steps.assign(m_grid->cellCount(), noRoute);
    steps[indexOf(source)] = 0;
    if (!m_grid->isPlain()) {
        weigh(*m_grid, source, steps);
        return;
    }
    flood(*m_grid, source, m_queue, [&](Cell cell, Cell from) {
        if (steps[indexOf(cell)] != noRoute)
            return false;
        steps[indexOf(cell)] = static_cast<std::uint16_t>(steps[indexOf(from)] + 1);
        return true;
    });
}

std::vector<int> walkRegions(const Grid& grid)
{
    std::vector<int> regions(grid.cellCount());
    std::vector<Cell> queue(grid.cellCount());
    int region = 0;
    for (const Cell source : grid.openCells()) {
        if (regions[indexOf(source)] != 0)
            continue;
        regions[indexOf(source)] = ++region;
        flood(grid, source, queue, [&](Cell cell, Cell) { return std::exchange(regions[indexOf(cell)], region) == 0; });
    }
    return regions;
}

} // namespace sandtable
