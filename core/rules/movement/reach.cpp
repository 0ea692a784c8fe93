#include "core/rules/movement/reach.h"

#include "core/rules/movement/movement.h"
#include "core/rules/movement/zones.h"
#include "core/rules/notebook.h"

#include <cassert>

namespace sandtable {

Reach::Reach(const Grid& grid)
    : m_footsteps(grid.cellCount() + 1)
    , m_destinations(grid.cellCount() + 1)
    , m_arrivals(grid.cellCount() + 1)
    , m_marks(grid.cellCount())
{
}

// Shows `visit(other, holdsZone)` each unit that bars the way, and is near enough to matter.
template <typename Visit>
void Reach::forEachObstacle(const World& world, Visit visit) const
{
    const Grid& grid = world.grid();
    const SideId side = world.sideOf(m_unit);
    const int farthest = m_movement * grid.spanOfAStep();
    const Footprint own = world.footprintOf(m_unit);
    if (world.scenario().hasPlainMoves()) [[likely]] {
        for (const UnitId rival : world.scenario().rivalsOf(side))
            if (world.isStanding(rival) && grid.distance(own.at, world.cellOf(rival)) <= farthest)
                visit(rival, false);
        return;
    }
    for (const UnitId other : world.scenario().unitIds())
        if (other != m_unit && barsTheWay(world, side, other)
            && grid.distance(own, world.footprintOf(other)) <= farthest + grid.spanOfAStep())
            visit(other, holdsZoneAgainst(world, other, m_unit));
}

// Units that move alike share a search, whoever it is that stands in their way.
inline Digest Reach::likenessOfSearch(const World& world) const
{
    const ScenarioUnit& walker = world.scenario().unit(m_unit);
    Digest key{static_cast<std::uint64_t>(m_movement) << 32U | std::uint64_t{walker.gait} << 24U
                   | indexOf(world.cellOf(m_unit)),
               (world.ground() && !world.ground()->isWalkedAsBefore ? world.groundMark() : 0)
                   + static_cast<std::uint64_t>(walker.room)};
    forEachObstacle(world, [&](UnitId other, bool holdsZone) {
        key.tail += scramble(indexOf(world.cellOf(other)) << 8U | static_cast<std::size_t>(world.sizeOf(other)) << 1U
                             | (holdsZone ? 1U : 0U));
    });
    return key;
}

void Reach::search(const World& world, UnitId unit, int moves)
{
    const int movement = world.isStanding(unit) ? moves * movementLeft(world, unit) : 0;
    if (m_footstepCount != 0 && unit == m_unit && movement == m_movement && world.layoutRevision() == m_layoutRevision)
        return;
    m_unit = unit;
    m_movement = movement;
    m_layoutRevision = world.layoutRevision();
    Notebook& notebook = world.notebook();
    const Digest key = likenessOfSearch(world);
    if (const Notebook::Search* known = notebook.searches.find(key)) {
        m_footstepCount = known->count;
        std::copy_n(&notebook.footsteps[known->first], known->count, m_footsteps.begin());
    } else {
        searchAnew(world);
        notebook.keepSearch(key, footsteps());
    }
    listDestinations(world);
}

// Whether a cell is free is as good as random, so it is written first and counted afterwards, without a branch.
inline void Reach::listDestinations(const World& world)
{
    const auto list = [&](auto hasRoom) {
        std::size_t count = 0;
        for (std::uint32_t place = 1; place < m_footstepCount; ++place) {
            const Cell cell = m_footsteps[place].cell;
            m_destinations[count] = cell;
            m_arrivals[count] = place;
            count += hasRoom(cell) ? 1U : 0U;
        }
        m_destinationCount = count;
    };
    if (world.sizeOf(m_unit) == 1)
        list([&](Cell cell) { return world.isFree(cell); });
    else
        list([&](Cell cell) { return world.hasRoomFor(m_unit, cell); });
}

void Reach::searchAnew(const World& world)
{
    if (++m_searches == 0) {
        std::ranges::fill(m_marks, Mark{});
        ++m_searches;
    }
    const Cell start = world.cellOf(m_unit);
    m_marks[indexOf(start)].closedIn = m_searches;
    m_footsteps.front() = {start, start, m_movement};
    forEachObstacle(world, [&](UnitId other, bool holdsZone) { markObstacle(world, other, holdsZone); });
    if (world.grid().isPlain() && world.scenario().hasPlainMoves() && world.scenario().unit(m_unit).room == 0)
        searchByBreadth(world.grid());
    else
        searchByCost(world);
}

void Reach::markObstacle(const World& world, UnitId other, bool holdsZone)
{
    const Grid& grid = world.gridFor(m_unit);
    const Footprint held = world.footprintOf(other);
    const int radius = std::max(held.size, grid.walkerSize()) - (holdsZone ? 0 : 1);
    grid.forEachOpenCellAround(held.at, radius, [&](Cell cell) {
        if (grid.overlap(world.footprintOf(m_unit, cell), held))
            m_marks[indexOf(cell)].closedIn = m_searches;
        else if (holdsZone && isInZoneOf(world, other, m_unit, cell))
            m_marks[indexOf(cell)].zonedIn = m_searches;
    });
}

// Whether a neighbour is new is as good as random too.
void Reach::searchByBreadth(const Grid& grid)
{
    const std::uint32_t search = m_searches;
    Footstep* tail = m_footsteps.data() + 1;
    for (const Footstep* head = m_footsteps.data(); head < tail && head->movesLeft > 0; ++head) {
        const Footstep last = *head;
        for (const Cell next : grid.neighbours(last.cell)) {
            *tail = {next, last.cell, last.movesLeft - 1};
            tail += (std::exchange(m_marks[indexOf(next)].closedIn, search) != search ? 1 : 0)
                & (grid.blocksMovement(next) ? 0 : 1);
        }
    }
    m_footstepCount = static_cast<std::size_t>(tail - m_footsteps.data());
}

void Reach::searchByCost(const World& world)
{
    const Grid& grid = world.gridFor(m_unit);
    // With no vaults or climbs a cell costs the same from any side, so the first lead to it is the best.
    const bool isFirstLeadBest = !grid.hasRelief();
    std::size_t followed = 0;
    const auto add = [&](const Lead& lead) {
        const auto rankOf = [](const Lead& any) { return std::pair(any.cost, any.harm); };
        // Most leads are the dearest so far.
        if (m_leads.size() == followed || rankOf(m_leads.back()) <= rankOf(lead))
            m_leads.push_back(lead);
        else
            m_leads.insert(std::ranges::upper_bound(m_leads.begin() + static_cast<std::ptrdiff_t>(followed),
                                                    m_leads.end(), rankOf(lead), {}, rankOf),
                           lead);
    };
    const auto follow = [&](const Lead& lead) {
        grid.forEachStep(lead.cell, [&](Cell next) {
            if (m_marks[indexOf(next)].closedIn == m_searches)
                return;
            if (const int cost = lead.cost + grid.stepCost(lead.cell, next);
                cost <= m_movement && world.mayEnter(m_unit, next)) {
                if (isFirstLeadBest)
                    m_marks[indexOf(next)].closedIn = m_searches;
                add({cost, lead.harm + grid.harmAt(next), next, lead.cell});
            }
        });
    };
    m_footstepCount = 1;
    m_leads.clear();
    for (follow({0, 0, world.cellOf(m_unit), {}}); followed < m_leads.size();) {
        const Lead lead = m_leads[followed++];
        Mark& mark = m_marks[indexOf(lead.cell)];
        if (std::exchange(mark.closedIn, m_searches) == m_searches && !isFirstLeadBest)
            continue;
        const int left = mark.zonedIn == m_searches ? 0 : m_movement - lead.cost;
        m_footsteps[m_footstepCount++] = {
            lead.cell, lead.from, left,
            static_cast<int>(std::min<std::int64_t>(lead.harm, std::numeric_limits<int>::max()))};
        if (left > 0)
            follow(lead);
    }
}

const Footstep& Reach::arrivalAt(Cell destination) const
{
    assert(contains(destination));
    return arrivalAt(static_cast<std::size_t>(std::ranges::find(destinations(), destination) - destinations().begin()));
}

std::vector<int> Reach::movesLeft() const
{
    std::vector<int> left(m_destinationCount);
    for (std::size_t place = 0; place < left.size(); ++place)
        left[place] = arrivalAt(place).movesLeft;
    return left;
}

std::vector<Cell> Reach::pathTo(Cell destination) const
{
    // Enough for most moves, so that the list seldom grows.
    constexpr std::size_t usualLength = 12;
    std::vector<Cell> path;
    path.reserve(usualLength);
    path.push_back(destination);
    // A cell is always found after the one that it is entered from.
    for (const Footstep* step = &arrivalAt(destination); step != m_footsteps.data(); --step)
        if (step->cell == path.back())
            path.push_back(step->from);
    std::ranges::reverse(path);
    return path;
}

} // namespace sandtable
