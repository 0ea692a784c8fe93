#include "core/players/vantage.h"

#include "core/players/might.h"
#include "core/players/worth.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {
namespace {

// Up to this range, an opponent goes to whichever tile suits it best.
constexpr int closeQuarters = 2;
// One that shoots seldom leaves its own cover for the best shot, so that counts for this share, and what it can do from
// where it is for the rest.
constexpr double ofAFlankingShot = 0.5;

bool shoots(const World& world, UnitId unit)
{
    return world.scenario().unit(unit).longestRange > closeQuarters;
}

} // namespace

Vantage::Vantage(const World& world, UnitId attacker, UnitId target)
    : m_world(world)
    , m_attacker(attacker)
    , m_target(target)
{
}

std::uint64_t Vantage::likenessOf(const Placing& placing) const
{
    std::uint64_t likeness = m_world.gridFor(m_attacker).terrainIndexAt(placing.self) << 8U
        | m_world.gridFor(m_target).terrainIndexAt(placing.other);
    for (const Position& position : positionsOf(m_world, m_attacker, m_target, placing))
        likeness = likeness << 11U | static_cast<std::uint64_t>(position.height) << 5U | indexOf(position.quarter) << 3U
            | indexOf(position.shield) << 1U | (position.isFlanked ? 1U : 0U);
    return likeness;
}

double Vantage::damageFrom(Cell from, Cell at, std::optional<Tile> targetFacing)
{
    const Footprint own = m_world.footprintOf(m_attacker, from);
    const Footprint mark = m_world.footprintOf(m_target, at);
    const Placing placing{from, at, headingTowards(m_world, own, mark), targetFacing};
    const int distance = std::min(m_world.grid().distance(own, mark), m_world.scenario().unit(m_attacker).longestRange);
    const std::uint64_t key = likenessOf(placing) << 16U | static_cast<std::uint64_t>(distance);
    if (const auto known = std::ranges::find(m_known, key, &std::pair<std::uint64_t, double>::first);
        known != m_known.end())
        return known->second;
    const ActionId weapon = weaponAt(m_world, m_attacker, distance);
    const Strike strike = strikeIn(m_world, {.self = m_attacker, .other = m_target, .action = weapon}, placing);
    const Forecast& odds = m_world.calculator(weapon).forecast(strike);
    return m_known.emplace_back(key, odds.fault ? 0 : expectedDamage(odds, hitsOf(strike))).second;
}

Menace::Menace(const World& world, UnitId opponent, UnitId unit, Reach& reach)
    : m_world(world)
    , m_opponent(opponent)
    , m_unit(unit)
    , m_vantage(world, opponent, unit)
    , m_stands{world.cellOf(opponent)}
{
    const Grid& grid = world.grid();
    reach.search(world, opponent);
    const std::span<const Cell> ends = reach.destinations();
    if (!shoots(world, opponent) || ends.empty()) {
        // Only those from which it could meet the unit matter, and a long move has very many.
        const int near = world.movementOf(unit) * grid.spanOfAStep() + closeQuarters;
        std::ranges::copy_if(ends, std::back_inserter(m_stands), [&](Cell end) {
            return grid.distance(world.footprintOf(opponent, end), world.footprintOf(unit)) <= near;
        });
        return;
    }
    const auto add = [&](auto rank) {
        if (const Cell best = std::ranges::max(ends, {}, rank); std::ranges::count(m_stands, best) == 0)
            m_stands.push_back(best);
    };
    for (const Tile way : grid.lattice().sidesAndCorners())
        add([&](Cell end) { return grid.lattice().dot(way, grid.wayBetween(m_stands.front(), end)); });
    if (grid.hasRelief())
        add([&](Cell end) { return grid.heightAt(end); });
}

bool Menace::canStrike(Cell from, Cell cell) const
{
    const Footprint mark = m_world.footprintOf(m_unit, cell);
    const Action& weapon = m_world.arsenal()[weaponAgainst(m_world, m_opponent, from, mark)];
    return !checkAim(m_world, m_opponent, weapon.weapon.value(), from, mark, m_unit);
}

double Menace::at(Cell cell, Tile facing)
{
    const Footprint mark = m_world.footprintOf(m_unit, cell);
    const int range = m_world.scenario().unit(m_opponent).longestRange;
    double asItStands = 0;
    double worst = 0;
    for (const Cell from : m_stands) {
        if (const int distance = m_world.grid().distance(m_world.footprintOf(m_opponent, from), mark);
            distance == 0 || distance > range)
            continue;
        if (const double damage = m_vantage.damageFrom(from, cell, facing); damage > worst && canStrike(from, cell))
            worst = damage;
        asItStands = from == m_stands.front() ? worst : asItStands;
    }
    return shoots(m_world, m_opponent) ? asItStands + ofAFlankingShot * (worst - asItStands) : worst;
}

Tile likelyFacing(const World& world, UnitId unit, const Reach& reach, Cell cell, UnitId opponent)
{
    const Footprint own = world.footprintOf(unit, cell);
    const FacingRule rule = world.rules().board.facing;
    const bool isInRange =
        world.grid().distance(own, world.footprintOf(opponent)) <= world.scenario().unit(unit).longestRange;
    if (rule == FacingRule::Chosen || (rule == FacingRule::ByAction && isInRange))
        return headingTowards(world, own, world.footprintOf(opponent));
    if (cell == world.cellOf(unit) || !world.arsenal().readsFacing)
        return world.unit(unit).facing;
    return signsOf(world.grid().wayBetween(reach.stepBefore(cell), cell));
}

Command endOfTurn(const World& world, UnitId unit)
{
    const std::optional<UnitId> nearest =
        world.rules().board.facing == FacingRule::Chosen && world.spec(unit).ai.profile != AiProfile::Idle
        ? nearestQuarry(world, unit)
        : std::nullopt;
    if (!nearest)
        return EndTurn{unit};
    const std::vector<std::pair<Tile, Tile>> headings = headingsFor(world, unit);
    std::vector<double> dangers(headings.size());
    for (const UnitId rival : world.scenario().rivalsOf(world.sideOf(unit))) {
        if (!world.arsenal().readsFacing || !isQuarry(world, unit, rival) || !world.isHostile(rival)
            || world.distance(unit, rival) > threatRange(world, rival) * world.grid().spanOfAStep())
            continue;
        Menace menace(world, rival, unit, loreOf(world).reachOfOthers(world));
        for (std::size_t place = 0; place < headings.size(); ++place)
            dangers[place] += menace.at(world.cellOf(unit), headings[place].first);
    }
    // Of those that are equally safe, the one that looks most nearly at the nearest opponent.
    const Lattice lattice = world.grid().lattice();
    const Tile way = world.grid().wayBetween(world.footprintOf(unit), world.footprintOf(*nearest));
    const auto rankOf = [&](std::size_t place) {
        const Tile heading = headings[place].first;
        return std::pair(dangers[place],
                         -static_cast<double>(lattice.dot(heading, way))
                             / std::sqrt(static_cast<double>(lattice.dot(heading, heading))));
    };
    std::size_t best = 0;
    for (std::size_t place = 1; place < headings.size(); ++place)
        best = rankOf(place) < rankOf(best) ? place : best;
    return headings[best].first == world.unit(unit).facing ? Command(EndTurn{unit}) : Face{unit, headings[best].second};
}

} // namespace sandtable
