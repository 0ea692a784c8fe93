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
{
}

void Reach::search(const World& world, UnitId unit)
{
    if (m_search != 0 && unit == m_unit && world.layoutRevision() == m_layoutRevision)
        return;
    m_unit = unit;
    m_layoutRevision = world.layoutRevision();
    ++m_search;

    const Cell start = world.cellOf(unit);
    m_destinations.clear();
    m_queue.assign(1, start);
    m_visits[indexOf(start)] = {m_search, start, false};
    const int movement = world.isStanding(unit) ? world.spec(unit).stats.movement : 0;
    if (!world.grid().isPlain()) {
        searchByCost(world, movement);
        return;
    }
    std::size_t head = 0;
    for (int depth = 0; depth < movement && head < m_queue.size(); ++depth)
        for (const std::size_t end = m_queue.size(); head < end; ++head)
            expand(world, world.sideOf(unit), world.spec(unit).staysInRoom, m_queue[head]);
}

inline void Reach::expand(const World& world, SideId side, bool isConfined, Cell from)
{
    const Grid& grid = world.grid();
    for (const Cell next : grid.neighbours(from)) {
        Visit& visit = m_visits[indexOf(next)];
        if (visit.search == m_search || grid.blocksMovement(next) || (isConfined && !world.mayEnter(m_unit, next)))
            continue;
        const std::optional<UnitId> other = world.occupant(next);
        visit = {m_search, from, !other};
        if (!other)
            m_destinations.push_back(next);
        else if (barsTheWay(world, side, *other))
            continue;
        m_queue.push_back(next);
    }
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
        visit = {m_search, lead.from, !world.occupant(lead.cell)};
        if (visit.isDestination)
            m_destinations.push_back(lead.cell);
        follow(lead);
    }
}

bool Reach::contains(Cell cell) const
{
    const Visit& visit = m_visits[indexOf(cell)];
    return visit.search == m_search && visit.isDestination;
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
