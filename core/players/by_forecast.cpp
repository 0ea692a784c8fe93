#include "core/players/by_forecast.h"

#include "core/players/contest.h"
#include "core/players/detours.h"
#include "core/players/vantage.h"

namespace sandtable {
namespace {

// Its own cell, and then those in its reach.
std::vector<Cell> standsOf(const Situation& now)
{
    const std::span<const Cell> ends = now.battle.reach(now.unit).destinations();
    std::vector<Cell> cells{now.battle.world().cellOf(now.unit)};
    cells.insert(cells.end(), ends.begin(), ends.end());
    return cells;
}

// What a unit would deal an opponent from each tile, less what it would be dealt there.
class Trade {
public:
    Trade(const Situation& now, UnitId opponent)
        : m_now(now)
        , m_opponent(opponent)
        , m_dealt(now.battle.world(), now.unit, opponent)
        , m_taken(now.battle.world(), opponent, now.unit)
    {
    }

    double from(Cell cell)
    {
        const World& world = m_now.battle.world();
        const Cell at = world.cellOf(m_opponent);
        const Tile facing = likelyFacing(world, m_now.unit, m_now.battle.reach(m_now.unit), cell, m_opponent);
        return m_dealt.damageFrom(cell, at) - m_taken.damageFrom(at, cell, facing);
    }

private:
    const Situation& m_now;
    UnitId m_opponent;
    Vantage m_dealt;
    Vantage m_taken;
};

// For an opponent that can be struck but not walked to, or whose nearest way has a step that costs too much.
std::optional<Decision> goRound(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const std::vector<Cell> way = wayToStrike(world, now.unit, now.opponents).cells;
    if (way.size() < 2)
        return std::nullopt;
    const UnitId opponent = std::ranges::min(now.opponents, {}, [&](UnitId other) {
        return world.grid().distance(world.footprintOf(now.unit, way.back()), world.footprintOf(other));
    });
    if (trial != nullptr)
        trial->candidates.clear();
    Contest<Merit::WalkDistance, Merit::ReachOrder> contest(trial);
    for (std::size_t place = 0; const Cell cell : now.battle.reach(now.unit).destinations()) {
        if (const auto step = std::ranges::find(way, cell); step != way.end())
            contest.offer(cell, opponent, way.end() - step - 1, place);
        ++place;
    }
    const Candidate* best = contest.close();
    return best != nullptr ? std::optional(Decision{Behavior::MoveTowardNearestOpponent, best->cell, std::nullopt})
                           : std::nullopt;
}

} // namespace

bool mayShiftFirst(const Situation& now)
{
    const World& world = now.battle.world();
    const Costs& attack = world.arsenal()[world.scenario().unit(now.unit).weapons.front()].costs;
    return now.allowance.move && canPayBoth(world, now.unit, world.arsenal().moveCosts, attack)
        && std::ranges::count(behaviorsOf(world, now.unit), Behavior::MoveTowardNearestOpponent,
                              &BehaviorEntry::behavior)
        > 0;
}

std::optional<Decision> attackByForecast(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const std::vector<Cell> cells = standsOf(now);
    using enum Merit;
    Contest<WalkDistance, Advantage, ScanOrder, ReachOrder> contest(trial);
    for (const UnitId target : now.opponents) {
        const Cell at = world.cellOf(target);
        if (checkAim(world, now.unit, cells.front(), at))
            continue;
        const int steps = now.scratch.walk.stepsTo(world, now.unit, target);
        Trade trade(now, target);
        for (std::size_t place = 0; place < cells.size() && contest.isWorthOffering(steps); ++place)
            if (!checkAim(world, now.unit, cells[place], at))
                contest.offer(cells[place], target, steps, trade.from(cells[place]), world.grid().scanRank(at), place);
    }
    const Candidate* best = contest.close();
    if (best == nullptr)
        return std::nullopt;
    return Decision{Behavior::AttackNearestOpponent,
                    best->cell != cells.front() ? std::optional(best->cell) : std::nullopt, best->opponent};
}

std::optional<Decision> approachByForecast(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const std::vector<Cell> cells = standsOf(now);
    using enum Merit;
    Contest<WalkDistance, Advantage, HealthLeft, ReachOrder> contest(trial);
    for (const UnitId opponent : now.opponents) {
        const WalkDistances::Table walk = now.scratch.walk.towards(world, now.unit, opponent);
        const Cell at = world.cellOf(opponent);
        Trade trade(now, opponent);
        for (std::size_t place = 0; place < cells.size(); ++place) {
            const Cell cell = cells[place];
            const int steps = checkAim(world, now.unit, cell, at) ? walk.to(cell) : 0;
            if (steps != noRoute && contest.isWorthOffering(steps))
                contest.offer(cell, opponent, steps, trade.from(cell), world.healthLeft(opponent), place);
        }
    }
    const Candidate* best = contest.close();
    if (best == nullptr || (best->cell == cells.front() && best->figures.front() > 0))
        return goRound(now, trial);
    if (best->cell == cells.front())
        return std::nullopt;
    return Decision{Behavior::MoveTowardNearestOpponent, best->cell, std::nullopt};
}

} // namespace sandtable
