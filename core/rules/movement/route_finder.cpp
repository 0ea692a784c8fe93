#include "core/rules/movement/route_finder.h"

#include "core/rules/movement/movement.h"
#include "core/rules/notebook.h"

#include <algorithm>
#include <functional>

namespace sandtable {
namespace {

// Worth a detour of this many tiles.
constexpr int crossingToll = stepsPerTile;
constexpr int opponentToll = 12 * stepsPerTile;

// For coming at an opponent from a cell on which the unit cannot stop.
constexpr int footingToll = 4 * stepsPerTile;
constexpr int harmToll = 8 * stepsPerTile;

int tollFor(const World& world, UnitId unit, Cell from, Cell to, Cell goal)
{
    const std::optional<UnitId> other = world.occupant(to);
    // An exit on the way to somewhere else would end the fight there.
    if (!other)
        return to != goal && world.scenario().seeksExit(world.sideOf(unit)) && world.scenario().isExit(to)
            ? opponentToll
            : 0;
    if (!barsTheWay(world, world.sideOf(unit), *other))
        return to == goal ? 0 : crossingToll;
    return (to == goal ? 0 : opponentToll) + (world.occupant(from).value_or(unit) == unit ? 0 : footingToll);
}

} // namespace

void RouteFinder::find(const World& world, UnitId unit, Cell goal, std::vector<Cell>& route)
{
    // With more units, the same tiles are seldom held twice. A long route would take much memory.
    constexpr std::size_t mostUnits = 16;
    constexpr std::size_t longestKept = 64;
    if (world.scenario().unitIds().size() > mostUnits) {
        search(world, unit, goal, route);
        return;
    }
    const Digest key{indexOf(unit) << 32U | indexOf(goal), world.layoutMark()};
    Memory<std::vector<Cell>>& routes = world.notebook().routes;
    if (const std::vector<Cell>* known = routes.find(key)) {
        route = *known;
        return;
    }
    search(world, unit, goal, route);
    if (route.size() <= longestKept)
        routes.keep(key, route);
}

void RouteFinder::search(const World& world, UnitId unit, Cell goal, std::vector<Cell>& route)
{
    const Grid& grid = world.gridFor(unit);
    const Cell start = world.cellOf(unit);
    // A unit that stays in its room takes no short cut outside it, but does follow a way out as far as the door.
    const bool isGoalBarred = !world.mayEnter(unit, goal);
    m_visits.resize(grid.cellCount());
    m_open.clear();
    ++m_search;
    open(grid, start, start, 0, goal);
    while (!m_open.empty() && m_open.front().cell != goal) {
        std::ranges::pop_heap(m_open, std::greater());
        const Open here = m_open.back();
        m_open.pop_back();
        const std::int64_t cost = m_visits[indexOf(here.cell)].cost;
        if (here.estimate - here.remaining != cost)
            continue;
        grid.forEachFreeStep(here.cell, [&](Cell next, int length) {
            if (isGoalBarred || world.mayEnter(unit, next))
                open(grid, next, here.cell,
                     cost + std::int64_t{length} * grid.stepCost(here.cell, next)
                         + (grid.harmAt(next) > 0 ? harmToll : 0) + tollFor(world, unit, here.cell, next, goal),
                     goal);
        });
    }
    route.clear();
    for (Cell cell = goal; !m_open.empty() && cell != start; cell = m_visits[indexOf(cell)].from)
        route.push_back(cell);
}

void RouteFinder::open(const Grid& grid, Cell cell, Cell from, std::int64_t cost, Cell goal)
{
    Visit& visit = m_visits[indexOf(cell)];
    if (visit.search == m_search && visit.cost <= cost)
        return;
    visit = {m_search, cost, from};
    const std::int64_t remaining = grid.freeDistance(cell, goal);
    m_open.push_back({cost + remaining, remaining, cell});
    std::ranges::push_heap(m_open, std::greater());
}

} // namespace sandtable
