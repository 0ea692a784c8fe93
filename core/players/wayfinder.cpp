#include "core/players/wayfinder.h"

#include "core/players/appraisal.h"
#include "core/players/might.h"
#include "core/rules/movement/movement.h"

#include <queue>

namespace sandtable {
namespace {

// In tiles of detour.
constexpr double tollOfAnyHarm = 3;
constexpr double tollOfAllHealth = 40;
constexpr double tollOfTheShunned = 30;

int tollFor(double shareOfHealth, bool isShunned)
{
    const double tiles =
        (shareOfHealth > 0 ? tollOfAnyHarm + tollOfAllHealth * shareOfHealth : 0) + (isShunned ? tollOfTheShunned : 0);
    return tiles > 0 ? fineLength(tiles) : 0;
}

} // namespace

Way Wayfinder::wayBetween(Cell start, Cell goal) const
{
    Way way{{goal}, m_visits[indexOf(goal)].harm > 0};
    while (way.cells.back() != start)
        way.cells.push_back(m_visits[indexOf(way.cells.back())].from);
    std::ranges::reverse(way.cells);
    return way;
}

bool Wayfinder::hasHazards(const World& world, UnitId unit)
{
    const std::span<const Terrain> terrains = world.grid().legend().all();
    const std::optional<UnitId> partner =
        world.grid().hasOwnTerrain() && world.scenario().hasMechanics() ? sparringPartnerOf(world, unit) : std::nullopt;
    m_partner = partner;
    m_harms.resize(terrains.size());
    if (!world.grid().hasOwnTerrain()) {
        std::ranges::fill(m_harms, 0);
        return false;
    }
    for (std::size_t place = 0; place < terrains.size(); ++place)
        m_harms[place] = partner && !world.arsenal().terrainTraits[place].empty()
            ? std::max(0.0, -loreOf(world).sparring->worthOfTreading(unit, *partner, place))
            : (world.spec(unit).mobility.flies ? 0 : terrains[place].damage);
    return std::ranges::max(m_harms) > 0;
}

bool Wayfinder::crossesHazard(const World& world, UnitId unit, WalkDistances::Table toGoal)
{
    if (!hasHazards(world, unit))
        return false;
    const Grid& grid = world.gridFor(unit);
    const auto findFirst = [&]() -> std::optional<Cell> {
        for (Cell cell = world.cellOf(unit), last{}; std::exchange(last, cell) != cell;)
            if (cell = stepDown(grid, toGoal, cell); cell != last && m_harms[grid.terrainIndexAt(cell)] > 0)
                return cell;
        return std::nullopt;
    };
    const Digest key{indexOf(unit) << 48U | static_cast<std::uint64_t>(toGoal.source().size) << 40U
                         | indexOf(toGoal.source().at) << 20U | indexOf(world.cellOf(unit)),
                     blend(world.groundMark(), codeOf(m_partner))};
    const std::optional<Cell> first = m_firstHazards.recall(key, findFirst);
    return first && (toGoal.to(*first) > 0 || world.isFree(*first));
}

Way Wayfinder::find(const World& world, UnitId unit, const Test& isGoal, const Test& isShunned)
{
    const Grid& grid = world.gridFor(unit);
    const Cell start = world.cellOf(unit);
    const bool isRealTime = world.scenario().isRealTime();
    const int movement = isRealTime ? std::numeric_limits<int>::max() : world.movementOf(unit);
    const double health = world.healthLeft(unit);
    hasHazards(world, unit);
    m_visits.assign(grid.cellCount(), {});
    m_visits[indexOf(start)] = {0, start};
    std::priority_queue<std::pair<std::int64_t, Cell>, std::vector<std::pair<std::int64_t, Cell>>, std::greater<>> open;
    const auto enter = [&](Cell from, Cell next, int length) {
        const Visit& before = m_visits[indexOf(from)];
        const double harm = m_harms[grid.terrainIndexAt(next)];
        const int stepCost = grid.stepCost(from, next);
        const int moved = before.moved + stepCost;
        const std::int64_t untolled = before.cost + std::int64_t{length} * stepCost;
        if (untolled >= m_visits[indexOf(next)].cost || moved > movement || before.harm + harm >= health
            || !world.mayEnter(unit, next))
            return;
        const bool isHeld = !world.hasRoomFor(unit, next);
        if (isHeld && !isRealTime && isBarredTo(world, unit, next))
            return;
        Visit& visit = m_visits[indexOf(next)];
        if (visit.toll < 0)
            visit.toll = tollFor(harm / health, isShunned && isShunned(next));
        if (const std::int64_t cost = untolled + visit.toll; cost < visit.cost) {
            visit = {cost, from, before.harm + harm, isHeld ? moved : 0, visit.toll};
            open.emplace(cost, next);
        }
    };
    for (open.emplace(0, start); !open.empty();) {
        const std::int64_t cost = open.top().first;
        const Cell cell = open.top().second;
        open.pop();
        if (cost != m_visits[indexOf(cell)].cost)
            continue;
        if ((cell == start || world.hasRoomFor(unit, cell)) && isGoal(cell))
            return wayBetween(start, cell);
        if (isRealTime)
            grid.forEachFreeStep(cell, [&](Cell next, int length) { enter(cell, next, length); });
        else
            grid.forEachStep(cell, [&](Cell next) { enter(cell, next, stepsPerTile); });
    }
    return {};
}

Atlas& Wayfinder::distances(const World& world)
{
    constexpr std::size_t budgetBytes = std::size_t{8} << 20U;
    return m_distances ? *m_distances : m_distances.emplace(world.scenario(), budgetBytes);
}

Cell stepDown(const Grid& grid, WalkDistances::Table toGoal, Cell from)
{
    Cell best = from;
    grid.forEachStep(from, [&](Cell next) { best = toGoal.to(next) < toGoal.to(best) ? next : best; });
    return best;
}

} // namespace sandtable
