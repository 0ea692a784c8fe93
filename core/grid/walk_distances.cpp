#include "core/grid/walk_distances.h"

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

constexpr int harmToll = 3;

// Dijkstra's, from the cells that have been given a cost. Costs are small whole numbers, so there is a list for each.
class Weighing {
public:
    Weighing(const Grid& grid, std::vector<std::uint16_t>& steps)
        : m_grid(grid)
        , m_steps(steps)
    {
        m_offers.reserve(grid.cellCount());
        m_latest.reserve(static_cast<std::size_t>(grid.width()) + static_cast<std::size_t>(grid.height()));
    }

    void offer(Cell cell, int cost)
    {
        const auto held = static_cast<std::uint16_t>(std::min(noRoute - 1, cost));
        if (held >= m_steps[indexOf(cell)])
            return;
        m_steps[indexOf(cell)] = held;
        if (held >= m_latest.size())
            m_latest.resize(held + std::size_t{1}, none);
        m_offers.push_back({cell, std::exchange(m_latest[held], static_cast<std::uint32_t>(m_offers.size()))});
    }

    void offerStep(Cell cell, int cost) { offer(cell, cost + (m_grid.harmAt(cell) > 0 ? harmToll : 0)); }

    void spread()
    {
        for (std::size_t cost = 0; cost < m_latest.size(); ++cost) {
            const auto sofar = static_cast<int>(cost);
            while (m_latest[cost] != none) {
                const Offer next = m_offers[m_latest[cost]];
                m_latest[cost] = next.earlier;
                if (sofar == m_steps[indexOf(next.cell)])
                    m_grid.forEachStepInto(next.cell, [&](Cell from) {
                        if (m_steps[indexOf(from)] > sofar + 1)
                            offerStep(from, sofar + (sofar == 0 ? 1 : m_grid.stepCost(from, next.cell)));
                    });
            }
        }
    }

private:
    struct Offer {
        Cell cell;
        /// The place of the one before it at that cost.
        std::uint32_t earlier;
    };
    static constexpr std::uint32_t none = ~0U;

    const Grid& m_grid;
    std::vector<std::uint16_t>& m_steps;
    std::vector<Offer> m_offers;
    /// By cost: the place of the last offer that is yet to be followed.
    std::vector<std::uint32_t> m_latest;
};

// What the walker cannot step onto, it has come to once it is beside it.
void surround(const Grid& grid, Footprint goal, std::vector<std::uint16_t>& steps, Weighing& weighing)
{
    const int size = grid.walkerSize();
    grid.forEachOpenCellAround(goal.at, std::max(size, goal.size), [&](Cell cell) {
        if (grid.blocksMovement(cell))
            return;
        if (grid.overlap({cell, size}, goal))
            weighing.offer(cell, 0);
        else if (grid.blocksMovement(goal.at) && grid.touch({cell, size}, goal))
            weighing.offerStep(cell, 1);
    });
    steps[indexOf(goal.at)] = 0;
}

void weigh(const Grid& grid, Footprint source, std::vector<std::uint16_t>& steps)
{
    Weighing weighing(grid, steps);
    const bool isOneCell = source.size == 1 && grid.walkerSize() == 1;
    if (isOneCell && (grid.isFlatAndSquare() || !grid.blocksMovement(source.at)))
        weighing.offer(source.at, 0);
    else
        surround(grid, source, steps, weighing);
    weighing.spread();
}

void joinBySteps(const Grid& grid, Cell source, std::vector<int>& regions)
{
    for (std::vector<Cell> open{source}; !open.empty();) {
        const Cell from = open.back();
        open.pop_back();
        const auto join = [&](Cell next) {
            if (std::exchange(regions[indexOf(next)], regions[indexOf(source)]) == 0)
                open.push_back(next);
        };
        grid.forEachStep(from, join);
        grid.forEachStepInto(from, join);
    }
}

} // namespace

WalkDistances::WalkDistances(const Grid& grid, std::size_t budgetBytes, int sourceSize)
    : m_grid(&grid)
    , m_sourceSize(sourceSize)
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
    if (!m_grid->isPlain() || m_sourceSize > 1) {
        weigh(*m_grid, {source, m_sourceSize}, steps);
        return;
    }
    steps[indexOf(source)] = 0;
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
    const std::vector<Cell> open = grid.openCells();
    for (const Cell source : open) {
        if (regions[indexOf(source)] != 0 || grid.blocksMovement(source))
            continue;
        regions[indexOf(source)] = ++region;
        if (grid.isFlatAndSquare())
            flood(grid, source, queue,
                  [&](Cell cell, Cell) { return std::exchange(regions[indexOf(cell)], region) == 0; });
        else
            joinBySteps(grid, source, regions);
    }
    for (const Cell corner : grid.walkerSize() > 1 ? std::span(open) : std::span<const Cell>())
        grid.forEachCellOf({corner, grid.walkerSize()}, [&](Cell cell) {
            if (regions[indexOf(cell)] == 0)
                regions[indexOf(cell)] = regions[indexOf(corner)];
        });
    return regions;
}

} // namespace sandtable
