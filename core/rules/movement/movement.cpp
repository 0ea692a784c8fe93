#include "core/rules/movement/movement.h"

#include "core/base/lists.h"
#include "core/rules/movement/zones.h"

#include <algorithm>
#include <cassert>

namespace sandtable {

std::optional<Refusal> checkStop(const World& world, UnitId unit, Tile tile)
{
    if (!world.grid().contains(tile))
        return Refusal::OffTheMap;
    const Cell cell = world.grid().cellAt(tile);
    if (world.gridFor(unit).blocksMovement(cell))
        return world.sizeOf(unit) > 1 && !world.grid().blocksMovement(cell) ? Refusal::NoRoom : Refusal::Wall;
    if (world.sizeOf(unit) == 1 || cell == world.cellOf(unit))
        return world.isFree(cell) ? std::nullopt : std::optional(Refusal::Occupied);
    if (world.hasRoomFor(unit, cell))
        return std::nullopt;
    return world.occupant(cell).value_or(unit) == unit ? Refusal::NoRoom : Refusal::Occupied;
}

bool canChangePlaces(const World& world, UnitId one, UnitId other)
{
    const Grid& grid = world.grid();
    const auto fits = [&](UnitId unit, UnitId partner) {
        bool hasRoom = !world.gridFor(unit).blocksMovement(world.cellOf(partner));
        grid.forEachCellOf(world.footprintOf(unit, world.cellOf(partner)), [&](Cell cell) {
            const UnitId there = world.occupant(cell).value_or(unit);
            hasRoom = hasRoom && (there == unit || there == partner);
        });
        return hasRoom;
    };
    return fits(one, other) && fits(other, one)
        && !grid.overlap(world.footprintOf(one, world.cellOf(other)), world.footprintOf(other, world.cellOf(one)));
}

std::optional<Cell> freeCellNear(const World& world, UnitId unit, Cell wanted)
{
    const Grid& grid = world.gridFor(unit);
    if (!checkStop(world, unit, grid.tileAt(wanted)))
        return wanted;
    std::optional<Cell> nearest;
    for (const Cell cell : grid.openCells())
        if (!checkStop(world, unit, grid.tileAt(cell))
            && (world.areConnected(unit, wanted, cell) || grid.blocksMovement(wanted))
            && (!nearest || grid.freeDistance(wanted, cell) < grid.freeDistance(wanted, *nearest)))
            nearest = cell;
    return nearest;
}

bool isBarredTo(const World& world, UnitId unit, Cell cell)
{
    bool isBarred = false;
    world.grid().forEachCellOf(world.footprintOf(unit, cell), [&](Cell under) {
        const UnitId other = world.occupant(under).value_or(unit);
        isBarred = isBarred || (other != unit && barsTheWay(world, world.sideOf(unit), other));
    });
    return isBarred;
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
    const int movement = world.isStanding(unit) ? moves * movementLeft(world, unit) : 0;
    if (m_visitCount != 0 && unit == m_unit && movement == m_movement && world.layoutRevision() == m_layoutRevision)
        return;
    m_unit = unit;
    m_movement = movement;
    m_layoutRevision = world.layoutRevision();
    m_visits.front() = {world.cellOf(unit), world.cellOf(unit)};
    m_movesLeft.clear();
    if (world.grid().isPlain() && world.scenario().hasPlainMoves() && world.scenario().unit(unit).room == 0)
        searchPlainly(world);
    else
        searchByCost(world);
}

inline void Reach::searchPlainly(const World& world)
{
    if (m_ground != world.ground()) {
        m_ground = world.ground();
        survey(world.grid());
    }
    const std::span<const UnitId> rivals = world.scenario().rivalsOf(world.sideOf(m_unit));
    for (const UnitId rival : rivals)
        if (world.isStanding(rival))
            m_isNew[indexOf(world.cellOf(rival))] = 0;
    const Cell start = world.cellOf(m_unit);
    m_isNew[indexOf(start)] = 0;
    searchByBreadth(world);

    // One that is yet to come may have its cell under a new wall.
    for (const UnitId rival : rivals)
        if (world.isStanding(rival))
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
void Reach::searchByBreadth(const World& world)
{
    const int movement = m_movement;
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

void Reach::markOthers(const World& world)
{
    const Grid& grid = world.gridFor(m_unit);
    const SideId side = world.sideOf(m_unit);
    for (const UnitId other : world.scenario().unitIds()) {
        if (other == m_unit || !barsTheWay(world, side, other))
            continue;
        const Footprint held = world.footprintOf(other);
        const bool holdsZone = holdsZoneAgainst(world, other, m_unit);
        const int radius = std::max(held.size, grid.walkerSize()) - (holdsZone ? 0 : 1);
        grid.forEachOpenCellAround(held.at, radius, [&](Cell cell) {
            if (grid.overlap(world.footprintOf(m_unit, cell), held))
                m_marks[indexOf(cell)].closedIn = m_searches;
            else if (holdsZone && isInZoneOf(world, other, m_unit, cell))
                m_marks[indexOf(cell)].zonedIn = m_searches;
        });
    }
}

void Reach::searchByCost(const World& world)
{
    const Grid& grid = world.gridFor(m_unit);
    const Cell start = world.cellOf(m_unit);
    m_marks.resize(grid.cellCount());
    m_marks[indexOf(start)].closedIn = ++m_searches;
    markOthers(world);
    // With no vaults or climbs a cell costs the same from any side, so the first lead to it is the best.
    const bool isFirstLeadBest = !grid.hasRelief();
    std::size_t found = 0;
    const auto follow = [&](const Lead& lead) {
        grid.forEachStep(lead.cell, [&](Cell next) {
            if (m_marks[indexOf(next)].closedIn == m_searches)
                return;
            if (const int cost = lead.cost + grid.stepCost(lead.cell, next);
                cost <= m_movement && world.mayEnter(m_unit, next)) {
                if (isFirstLeadBest)
                    m_marks[indexOf(next)].closedIn = m_searches;
                m_leads.push_back({cost, lead.harm + grid.harmAt(next), ++found, next, lead.cell});
                std::ranges::push_heap(m_leads, std::greater());
            }
        });
    };
    m_visitCount = 1;
    m_destinationCount = 0;
    for (follow({0, 0, 0, start, start}); !m_leads.empty();) {
        std::ranges::pop_heap(m_leads, std::greater());
        const Lead lead = m_leads.back();
        m_leads.pop_back();
        Mark& mark = m_marks[indexOf(lead.cell)];
        if (std::exchange(mark.closedIn, m_searches) == m_searches && !isFirstLeadBest)
            continue;
        m_visits[m_visitCount++] = {lead.cell, lead.from};
        if (world.hasRoomFor(m_unit, lead.cell)) {
            m_destinations[m_destinationCount++] = lead.cell;
            m_movesLeft.push_back(mark.zonedIn == m_searches ? 0 : m_movement - lead.cost);
        }
        if (mark.zonedIn != m_searches)
            follow(lead);
    }
}

std::vector<int> Reach::movesLeft() const
{
    if (m_movesLeft.size() == m_destinationCount)
        return m_movesLeft;
    std::vector<int> byCell(m_isNew.size(), m_movement);
    for (const Visit& visit : visits().subspan(1))
        byCell[indexOf(visit.cell)] = byCell[indexOf(visit.from)] - 1;
    return collected(destinations(), [&](Cell cell) { return byCell[indexOf(cell)]; });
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
        harm[indexOf(visit.cell)] = harm[indexOf(visit.from)] + grid.harmAt(visit.cell);
}

} // namespace sandtable
