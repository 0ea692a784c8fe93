#include "core/rules/movement/movement.h"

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

std::optional<Cell> freeCellNear(const World& world, Cell wanted)
{
    const Grid& grid = world.grid();
    if (!world.occupant(wanted) && !grid.blocksMovement(wanted))
        return wanted;
    std::optional<Cell> nearest;
    for (const Cell cell : grid.openCells())
        if (!world.occupant(cell) && (world.areConnected(wanted, cell) || grid.blocksMovement(wanted))
            && (!nearest || grid.freeDistance(wanted, cell) < grid.freeDistance(wanted, *nearest)))
            nearest = cell;
    return nearest;
}

Reach::Reach(const Grid& grid)
    : m_isNew(grid.cellCount())
    , m_visits(grid.cellCount() + 1)
    , m_destinations(grid.cellCount() + 1)
{
    survey(grid);
}

void Reach::survey(const Grid& grid)
{
    for (std::size_t index = 0; index < m_isNew.size(); ++index)
        m_isNew[index] = grid.blocksMovement(static_cast<Cell>(index)) ? 0 : 1;
}

void Reach::search(const World& world, UnitId unit, int moves)
{
    if (m_visitCount != 0 && unit == m_unit && moves == m_moves && world.layoutRevision() == m_layoutRevision)
        return;
    if (m_ground != world.ground()) {
        m_ground = world.ground();
        survey(world.grid());
    }
    m_unit = unit;
    m_moves = moves;
    m_layoutRevision = world.layoutRevision();

    const SideId side = world.sideOf(unit);
    const std::span<const UnitId> rivals = world.scenario().rivalsOf(side);
    for (const UnitId rival : rivals)
        if (barsTheWay(world, side, rival))
            m_isNew[indexOf(world.cellOf(rival))] = 0;
    const Cell start = world.cellOf(unit);
    m_isNew[indexOf(start)] = 0;
    m_visits.front() = {start, start};
    const int movement = world.isStanding(unit) ? moves * world.movementOf(unit) : 0;
    if (world.grid().isPlain() && world.scenario().unit(unit).room == 0)
        searchByBreadth(world, movement);
    else
        searchByCost(world, movement);

    // One that is yet to come may have its cell under a new wall.
    for (const UnitId rival : rivals)
        if (barsTheWay(world, side, rival))
            m_isNew[indexOf(world.cellOf(rival))] = 1;
    m_isNew[indexOf(start)] = world.grid().blocksMovement(start) ? 0 : 1;
    std::size_t count = 0;
    for (const Visit& visit : visits().subspan(1)) {
        m_isNew[indexOf(visit.cell)] = 1;
        m_destinations[count] = visit.cell;
        count += world.isFree(visit.cell) ? 1U : 0U;
    }
    m_destinationCount = count;
}

// Whether a neighbour is new is as good as random, so it is written first and counted afterwards, without a branch.
void Reach::searchByBreadth(const World& world, int movement)
{
    Visit* head = m_visits.data();
    Visit* tail = head + 1;
    for (int depth = 0; depth < movement && head < tail; ++depth) {
        for (const Visit* end = tail; head < end; ++head) {
            const Cell from = head->cell;
            const auto enter = [&](Cell next) {
                *tail = {next, from};
                tail += std::exchange(m_isNew[indexOf(next)], 0);
            };
            std::apply([&](auto... next) { (enter(next), ...); }, world.grid().neighbours(from));
        }
    }
    m_visitCount = static_cast<std::size_t>(tail - m_visits.data());
}

void Reach::searchByCost(const World& world, int movement)
{
    const Grid& grid = world.grid();
    std::size_t found = 0;
    const auto follow = [&](const Lead& lead) {
        grid.forEachStep(lead.cell, [&](Cell next) {
            if (m_isNew[indexOf(next)] == 0 || lead.cost + grid.moveCost(next) > movement
                || !world.mayEnter(m_unit, next))
                return;
            m_leads.push_back(
                {lead.cost + grid.moveCost(next), lead.harm + grid.terrainAt(next).damage, ++found, next, lead.cell});
            std::ranges::push_heap(m_leads, std::greater());
        });
    };
    m_visitCount = 1;
    for (follow({0, 0, 0, m_visits.front().cell, m_visits.front().cell}); !m_leads.empty();) {
        std::ranges::pop_heap(m_leads, std::greater());
        const Lead lead = m_leads.back();
        m_leads.pop_back();
        if (std::exchange(m_isNew[indexOf(lead.cell)], 0) == 0)
            continue;
        m_visits[m_visitCount++] = {lead.cell, lead.from};
        follow(lead);
    }
}

bool Reach::contains(Cell cell) const
{
    return std::ranges::find(destinations(), cell) != destinations().end();
}

Cell Reach::stepBefore(Cell destination) const
{
    return std::ranges::find(visits(), destination, &Visit::cell)->from;
}

std::vector<Cell> Reach::pathTo(Cell destination) const
{
    assert(contains(destination));
    std::vector<Cell> path{destination};
    // A cell is always found after the one that it is entered from.
    for (auto visit = visits().rbegin(); path.back() != m_visits.front().cell; ++visit)
        if (visit->cell == path.back())
            path.push_back(visit->from);
    std::ranges::reverse(path);
    return path;
}

void Reach::sumHarm(const Grid& grid, std::vector<double>& harm) const
{
    harm.resize(grid.cellCount());
    harm[indexOf(m_visits.front().cell)] = 0;
    for (const Visit& visit : visits().subspan(1))
        harm[indexOf(visit.cell)] = harm[indexOf(visit.from)] + grid.terrainAt(visit.cell).damage;
}

} // namespace sandtable
