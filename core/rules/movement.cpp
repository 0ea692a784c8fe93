#include "core/rules/movement.h"

#include <algorithm>
#include <cassert>

namespace sandtable {

std::optional<Refusal> checkStop(const World& world, Tile tile)
{
    if (!world.grid().contains(tile))
        return Refusal::OffTheMap;
    const Cell cell = world.grid().cellAt(tile);
    if (world.grid().blocksMovement(cell))
        return Refusal::Wall;
    if (world.occupant(cell))
        return Refusal::Occupied;
    return std::nullopt;
}

Reach::Reach(const Grid& grid)
    : m_visits(grid.cellCount())
    , m_queue(grid.cellCount() + 1)
    , m_destinations(grid.cellCount() + 1)
{
    for (std::size_t index = 0; index < m_visits.size(); ++index)
        if (grid.blocksMovement(static_cast<Cell>(index)))
            m_visits[index].search = std::numeric_limits<std::uint64_t>::max();
}

void Reach::search(const World& world, UnitId unit)
{
    if (m_search != 0 && unit == m_unit && world.layoutRevision() == m_layoutRevision)
        return;
    m_unit = unit;
    m_layoutRevision = world.layoutRevision();
    ++m_search;

    const Cell start = world.cellOf(unit);
    m_destinationCount = 0;
    m_queue.front() = start;
    m_visits[indexOf(start)] = {m_search, start};
    const int movement = world.isStanding(unit) ? world.spec(unit).stats.movement : 0;
    if (world.grid().isPlain() && world.scenario().unit(unit).room == 0)
        searchByBreadth(world, movement);
    else
        searchByCost(world, movement);
}

// Whether a neighbour is new is as good as random, so the loops write first and count afterwards, and never branch on
// it.
void Reach::searchByBreadth(const World& world, int movement)
{
    const Grid& grid = world.grid();
    const std::uint64_t search = m_search;
    Visit* const visits = m_visits.data();
    Cell* const queue = m_queue.data();
    for (const UnitId rival : world.scenario().rivalsOf(world.sideOf(m_unit)))
        if (barsTheWay(world, world.sideOf(m_unit), rival))
            visits[indexOf(world.cellOf(rival))].search = search;

    std::size_t head = 0;
    std::size_t tail = 1;
    Cell unused{};
    for (int depth = 0; depth < movement && head < tail; ++depth) {
        for (const std::size_t end = tail; head < end; ++head) {
            const Cell from = queue[head];
            const auto enter = [&](Cell next) {
                Visit& visit = visits[indexOf(next)];
                const bool isNew = visit.search < search;
                visit.search = std::max(visit.search, search);
                *std::array{&unused, &visit.from}[isNew ? 1 : 0] = from;
                queue[tail] = next;
                tail += isNew ? 1 : 0;
            };
            std::apply([&](auto... next) { (enter(next), ...); }, grid.neighbours(from));
        }
    }

    std::size_t count = 0;
    for (const Cell cell : std::span(queue + 1, tail - 1)) {
        m_destinations[count] = cell;
        count += world.isFree(cell) ? 1U : 0U;
    }
    m_destinationCount = count;
}

void Reach::searchByCost(const World& world, int movement)
{
    const Grid& grid = world.grid();
    std::size_t found = 0;
    const auto follow = [&](const Lead& lead) {
        grid.forEachStep(lead.cell, [&](Cell next) {
            const std::optional<UnitId> other = world.occupant(next);
            if (m_visits[indexOf(next)].search == m_search || lead.cost + grid.moveCost(next) > movement
                || !world.mayEnter(m_unit, next) || (other && barsTheWay(world, world.sideOf(m_unit), *other)))
                return;
            m_leads.push_back(
                {lead.cost + grid.moveCost(next), lead.harm + grid.terrainAt(next).damage, ++found, next, lead.cell});
            std::ranges::push_heap(m_leads, std::greater());
        });
    };
    for (follow({0, 0, 0, m_queue.front(), m_queue.front()}); !m_leads.empty();) {
        std::ranges::pop_heap(m_leads, std::greater());
        const Lead lead = m_leads.back();
        m_leads.pop_back();
        Visit& visit = m_visits[indexOf(lead.cell)];
        if (visit.search == m_search)
            continue;
        visit = {m_search, lead.from};
        if (world.isFree(lead.cell))
            m_destinations[m_destinationCount++] = lead.cell;
        follow(lead);
    }
}

bool Reach::contains(Cell cell) const
{
    return m_visits[indexOf(cell)].search == m_search && std::ranges::count(destinations(), cell) > 0;
}

std::vector<Cell> Reach::pathTo(Cell destination) const
{
    assert(contains(destination));
    std::vector<Cell> path{destination};
    while (path.back() != m_queue.front())
        path.push_back(m_visits[indexOf(path.back())].from);
    std::ranges::reverse(path);
    return path;
}

} // namespace sandtable
