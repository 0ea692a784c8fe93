#include "core/play/playout.h"

#include "core/rules/objectives/objectives.h"

#include <cmath>

namespace sandtable {
namespace {

constexpr std::size_t tableBudgetBytes = std::size_t{32} << 20U;

// From 0 to 1: the mean over those units of their health left, with a part for merely standing.
template <typename Test>
double strengthOf(const World& world, Test counts)
{
    constexpr double ofStanding = 0.25;
    double sum = 0;
    int count = 0;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (!counts(unit) || world.spec(unit).isProp || world.scenario().unit(unit).summonedBy)
            continue;
        ++count;
        if (!world.isKnockedOut(unit))
            sum += ofStanding + (1 - ofStanding) * world.healthLeft(unit) / world.healthOf(unit);
    }
    return count > 0 ? sum / count : 0;
}

double shareOfTheWay(const World& world, Cell goal)
{
    double best = 0;
    const Grid& grid = world.grid();
    for (const UnitId unit : world.scenario().unitIds())
        if (world.sideOf(unit) == world.scenario().party())
            best = std::max(best,
                            1
                                - 1.0 * grid.distance(world.cellOf(unit), goal)
                                    / std::max(1, grid.distance(grid.cellAt(world.spec(unit).at), goal)));
    return best;
}

// From 0 to 1: how near the party came to the objective that it came nearest.
double progressOfParty(const World& world)
{
    const Scenario& scenario = world.scenario();
    double best = scenario.seeksExit(scenario.party()) ? shareOfTheWay(world, scenario.exits().front()) : 0;
    for (std::size_t index = 0; const Aim& aim : scenario.plot().aims) {
        const std::int64_t time =
            aim.spec.kind == Goal::Hold ? world.state().progress[index] : countOf(world.state().tick);
        ++index;
        if (aim.spec.kind == Goal::Survive || aim.spec.kind == Goal::Hold)
            best = std::max(best, static_cast<double>(time) / static_cast<double>(aim.ticks));
        else if (aim.spec.kind == Goal::Defeat)
            best = std::max(best, 1 - 1.0 * world.healthLeft(aim.unit.value()) / world.healthOf(aim.unit.value()));
        else if (aim.spec.kind == Goal::Reach)
            best = std::max(
                best, shareOfTheWay(world, world.grid().cellAt(scenario.plot().zones[aim.zone].spec.tiles.front())));
    }
    return std::min(1.0, best);
}

double meritOf(const World& world, SideId side, bool isWon)
{
    const double own = strengthOf(world, [&](UnitId unit) { return world.sideOf(unit) == side; });
    if (isWon)
        return 1 + own;
    const double harm = 1 - strengthOf(world, [&](UnitId unit) { return world.sideOf(unit) != side; });
    const double progress = side == world.scenario().party() ? progressOfParty(world) : 0;
    return (harm + std::max(harm, progress)) / 2;
}

} // namespace

bool clearlyLeads(std::span<const double> one, std::span<const double> other)
{
    double sum = 0;
    double squares = 0;
    for (std::size_t playout = 0; playout < one.size(); ++playout) {
        const double lead = one[playout] - other[playout];
        sum += lead;
        squares += lead * lead;
    }
    // A few playouts can agree by chance, so some spread is always assumed.
    constexpr double leastSquares = 0.1;
    return sum > std::sqrt(std::max(0.0, squares - sum * sum / static_cast<double>(one.size())) + leastSquares);
}

Playout::Playout(const Scenario& scenario)
    : m_battle(scenario, {}, m_events)
    , m_ai(std::make_shared<Ai>(scenario, tableBudgetBytes))
    , m_controllers(scenario, m_ai)
{
}

void Playout::setFortune(BattleSeed seed, Fortune fortune)
{
    m_evenLuck.reseed(seed);
    m_battle.follow(fortune == Fortune::Even ? &m_evenLuck : nullptr);
}

void Playout::begin(BattleSeed seed, Fortune fortune)
{
    m_events.clear();
    m_battle.follow(nullptr);
    m_battle.restart(seed, m_events);
    setFortune(seed, fortune);
}

void Playout::resume(const State& state, BattleSeed seed, Fortune fortune)
{
    m_battle.resume(state, seed);
    setFortune(seed, fortune);
}

void Playout::carryOut(UnitId unit, const Decision& decision)
{
    auto submit = submitter();
    carryOutDecision(m_battle, unit, decision, submit);
}

bool Playout::submit(const Command& command)
{
    m_events.clear();
    return !m_battle.submit(command, m_events);
}

void Playout::playTick(std::optional<UnitId> personsUnit)
{
    playOneTick(m_battle, m_controllers, personsUnit, submitter());
}

void Playout::step()
{
    playOneDecision(m_battle, m_controllers, submitter());
}

Reckoning Playout::finish(SideId side, std::int64_t mostEffort)
{
    std::int64_t effort = 1;
    for (; !m_battle.isOver() && effort < mostEffort; ++effort)
        step();
    const bool isWon = m_battle.isOver() && m_battle.state().outcome->winner == side;
    return {isWon, meritOf(m_battle.world(), side, isWon), effort};
}

} // namespace sandtable
