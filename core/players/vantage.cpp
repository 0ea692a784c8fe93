#include "core/players/vantage.h"

#include "core/base/lists.h"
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

std::shared_ptr<Damages> damagesBetween(const World& world, UnitId attacker, UnitId target)
{
    const std::optional<Digest> pair = likenessOfPair(world, attacker, target);
    const auto make = [] { return std::make_shared<Damages>(); };
    return pair ? loreOf(world).damages.recall(*pair, make) : make();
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
    for (const Position& position : !m_world.scenario().isPositional()
             ? std::array<Position, 2>()
             : positionsOf(m_world, m_attacker, m_target, placing))
        likeness = likeness << 11U | codeOf(position);
    return likeness;
}

double Vantage::damageFrom(Cell from, Cell at, std::optional<Tile> targetFacing)
{
    if (!m_known) [[unlikely]]
        m_known = damagesBetween(m_world, m_attacker, m_target);
    const Footprint own = m_world.footprintOf(m_attacker, from);
    const Footprint mark = m_world.footprintOf(m_target, at);
    const Placing placing{from, at, m_world.arsenal().readsFacing ? headingTowards(m_world, own, mark) : Tile{},
                          targetFacing};
    const int distance = std::min(m_world.grid().distance(own, mark), m_world.scenario().unit(m_attacker).longestRange);
    const std::uint64_t key = likenessOf(placing) << 16U | static_cast<std::uint64_t>(distance);
    if (const auto known = m_known->find(key); known != m_known->end())
        return known->second;
    const ActionId weapon = weaponAt(m_world, m_attacker, distance);
    const Quote quote = quoteOf(m_world, {.self = m_attacker, .other = m_target, .action = weapon}, placing);
    return (*m_known)[key] = quote.odds->fault ? 0 : expectedDamage(*quote.odds, quote.hits);
}

Menace::Menace(const World& world, UnitId opponent, UnitId unit, Reach& reach)
    : m_world(world)
    , m_opponent(opponent)
    , m_unit(unit)
    , m_vantage(world, opponent, unit)
    , m_stands{world.cellOf(opponent)}
{
    listStands(reach);
    const int range = world.scenario().unit(opponent).longestRange;
    const int before = range + world.sizeOf(unit) - 1;
    const int after = range + world.sizeOf(opponent) - 1;
    m_ranges = collected(m_stands, [&](Cell stand) {
        const Tile tile = world.grid().tileAt(stand);
        return Region{tile - Tile{before, before}, tile + Tile{after, after}};
    });
    m_range = m_ranges.front();
    for (const auto& [first, last] : m_ranges)
        m_range = {{std::min(m_range.first.x, first.x), std::min(m_range.first.y, first.y)},
                   {std::max(m_range.last.x, last.x), std::max(m_range.last.y, last.y)}};
}

void Menace::listStands(Reach& reach)
{
    const Grid& grid = m_world.grid();
    reach.search(m_world, m_opponent);
    const std::span<const Cell> ends = reach.destinations();
    m_stands.reserve(1 + ends.size());
    if (!shoots(m_world, m_opponent) || ends.empty()) {
        // Only those from which it could meet the unit matter, and a long move has very many.
        const int near = m_world.movementOf(m_unit) * grid.spanOfAStep() + closeQuarters;
        std::ranges::copy_if(ends, std::back_inserter(m_stands), [&](Cell end) {
            return grid.distance(m_world.footprintOf(m_opponent, end), m_world.footprintOf(m_unit)) <= near;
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
    const Tile tile = m_world.grid().tileAt(cell);
    if (!m_range.contains(tile))
        return 0;
    double asItStands = 0;
    double worst = 0;
    for (std::size_t place = 0; place < m_stands.size(); ++place) {
        if (!m_ranges[place].contains(tile))
            continue;
        const Cell from = m_stands[place];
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
    return signsOf(world.grid().wayBetween(reach.arrivalAt(cell).from, cell));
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
