#include "tests/support/plain_rules.h"

#include "core/rules/actions/strikes.h"

#include <limits>
#include <tuple>
#include <utility>

namespace sandtable::test::plain {
namespace {

constexpr int infinite = std::numeric_limits<int>::max();

bool isWall(const World& world, Tile tile)
{
    const TileMap& map = world.scenario().source().map;
    return !map.contains(tile) || map.glyphAt(tile) == wallGlyph;
}

std::optional<UnitId> unitOn(const World& world, Tile tile)
{
    for (const UnitId unit : world.scenario().unitIds())
        if (world.tileOf(unit) == tile)
            return unit;
    return std::nullopt;
}

bool isOpponent(const World& world, UnitId unit, UnitId other)
{
    return world.isStanding(other) && world.spec(other).side != world.spec(unit).side;
}

bool isLineClear(const World& world, Tile start, Tile end)
{
    const int dx = std::abs(end.x - start.x);
    const int dy = std::abs(end.y - start.y);
    const int n = std::max(dx, dy);
    const int m = std::min(dx, dy);
    for (int i = 1; i < n; ++i) {
        const int across = (2 * i * m + n - 1) / (2 * n);
        const Tile tile{start.x + (end.x > start.x ? 1 : -1) * (dx >= dy ? i : across),
                        start.y + (end.y > start.y ? 1 : -1) * (dx >= dy ? across : i)};
        const std::optional<UnitId> unit = unitOn(world, tile);
        if (isWall(world, tile) || (unit && world.isStanding(*unit)))
            return false;
    }
    return true;
}

struct Found {
    Tile tile;
    int steps = 0;
};

// Breadth first, in order of discovery, beginning with the start.
template <typename CanEnter>
std::vector<Found> search(const World& world, Tile start, int depth, CanEnter canEnter)
{
    constexpr std::size_t side = 32;
    std::array<std::array<bool, side>, side> seen{};
    const auto isNew = [&](Tile tile) {
        return !std::exchange(seen.at(static_cast<std::size_t>(tile.x)).at(static_cast<std::size_t>(tile.y)), true);
    };
    isNew(start);
    std::vector<Found> found{{start, 0}};
    for (std::size_t head = 0; head < found.size() && found[head].steps < depth; ++head) {
        const auto [x, y] = found[head].tile;
        for (const Tile next : {Tile{x, y - 1}, Tile{x, y + 1}, Tile{x - 1, y}, Tile{x + 1, y}})
            if (!isWall(world, next) && canEnter(next) && isNew(next))
                found.push_back({next, found[head].steps + 1});
    }
    return found;
}

class ClassicAi {
public:
    explicit ClassicAi(const World& world)
        : m_world(world)
        , m_turn(world.state().turn.value())
        , m_here(world.tileOf(m_turn.unit))
    {
        for (const UnitId other : world.scenario().unitIds())
            if (isOpponent(world, m_turn.unit, other))
                m_opponents.push_back({other, search(world, world.tileOf(other), infinite, [](Tile) { return true; })});
    }

    Decision decide() const
    {
        std::optional<Decision> decision;
        if (!m_turn.acted)
            decision = finishFromHere();
        if (!decision && !m_turn.acted && !m_turn.moved)
            decision = finishAfterMoving();
        if (!decision && !m_turn.acted)
            decision = attackNearest();
        if (!decision && !m_turn.moved)
            decision = moveTowardNearest();
        return decision.value_or(Decision{});
    }

private:
    struct Opponent {
        UnitId id{};
        std::vector<Found> walks;

        int stepsFrom(Tile tile) const
        {
            const auto walk = std::ranges::find(walks, tile, &Found::tile);
            return walk == walks.end() ? infinite : walk->steps;
        }
    };

    Forecast odds(const Opponent& target) const { return forecast(m_world, m_turn.unit, target.id); }

    bool isFinishable(const Opponent& target) const { return odds(target).damage >= m_world.healthLeft(target.id); }

    // In scan order, which is how tiles compare.
    std::vector<const Opponent*> targetsFrom(Tile from) const
    {
        std::vector<const Opponent*> targets;
        for (const Opponent& opponent : m_opponents)
            if (isTarget(m_world, m_turn.unit, from, opponent.id))
                targets.push_back(&opponent);
        std::ranges::sort(targets, {}, [&](const Opponent* target) { return m_world.tileOf(target->id); });
        return targets;
    }

    std::optional<Decision> finishFromHere() const
    {
        for (const Opponent* target : targetsFrom(m_here))
            if (isFinishable(*target))
                return Decision{Behavior::DefeatNearbyOpponent, std::nullopt, target->id};
        return std::nullopt;
    }

    std::optional<Decision> finishAfterMoving() const
    {
        std::optional<Decision> best;
        int least = infinite;
        for (const Tile tile : reach(m_world, m_turn.unit)) {
            for (const Opponent* target : targetsFrom(tile)) {
                if (isFinishable(*target) && target->stepsFrom(tile) < least) {
                    least = target->stepsFrom(tile);
                    best = {Behavior::DefeatNearbyOpponent, m_world.grid().cellAt(tile), target->id};
                }
            }
        }
        return best;
    }

    std::optional<Decision> attackNearest() const
    {
        std::optional<Decision> best;
        std::tuple<int, double> bestRank;
        for (const Opponent* target : targetsFrom(m_here)) {
            const std::tuple rank(target->stepsFrom(m_here), -odds(*target).hitChance.percent);
            if (!best || rank < bestRank) {
                bestRank = rank;
                best = {Behavior::AttackNearestOpponent, std::nullopt, target->id};
            }
        }
        return best;
    }

    std::optional<Decision> moveTowardNearest() const
    {
        std::optional<Decision> best;
        std::tuple<int, double, int> bestRank;
        for (const Tile tile : reach(m_world, m_turn.unit)) {
            const auto nearest =
                std::ranges::min_element(m_opponents, {}, [&](const Opponent& one) { return one.stepsFrom(tile); });
            if (nearest == m_opponents.end() || nearest->stepsFrom(tile) == infinite)
                continue;
            const std::tuple rank(nearest->stepsFrom(tile), -odds(*nearest).hitChance.percent,
                                  m_world.healthLeft(nearest->id));
            if (!best || rank < bestRank) {
                bestRank = rank;
                best = {Behavior::MoveTowardNearestOpponent, m_world.grid().cellAt(tile), std::nullopt};
            }
        }
        return best;
    }

    const World& m_world;
    Turn m_turn;
    Tile m_here;
    std::vector<Opponent> m_opponents;
};

} // namespace

bool sees(const World& world, Tile from, Tile to)
{
    return isLineClear(world, from, to) || (world.rules().sight == SightRule::Mutual && isLineClear(world, to, from));
}

std::vector<Tile> reach(const World& world, UnitId unit)
{
    const auto canEnter = [&](Tile tile) {
        const std::optional<UnitId> other = unitOn(world, tile);
        return !other || !isOpponent(world, unit, *other);
    };
    std::vector<Tile> destinations;
    for (const Found& found : search(world, world.tileOf(unit), world.movementOf(unit), canEnter))
        if (!unitOn(world, found.tile))
            destinations.push_back(found.tile);
    return destinations;
}

bool isTarget(const World& world, UnitId unit, Tile from, UnitId target)
{
    const Tile at = world.tileOf(target);
    const int distance = std::abs(at.x - from.x) + std::abs(at.y - from.y);
    const Weapon& weapon = world.spec(unit).weapon;
    return target != unit && world.isStanding(target) && distance >= weapon.minRange && distance <= weapon.maxRange
        && sees(world, from, at);
}

Decision classicDecision(const World& world)
{
    return ClassicAi(world).decide();
}

} // namespace sandtable::test::plain
