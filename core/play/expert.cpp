#include "core/play/expert.h"

#include "core/base/lists.h"
#include "core/play/masking.h"
#include "core/play/playout.h"
#include "core/players/options.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace sandtable {
namespace {

double knob(int n, double usual)
{
    const char* t = std::getenv(std::to_string(n).insert(0, 1, (char)75).c_str());
    return t ? std::atof(t) : usual;
}
const std::size_t mostOptions = static_cast<std::size_t>(knob(10, 8));
// In steps of the play loop, for one choice. With traits each step costs some hundred times as much.
const std::int64_t plainBudget = static_cast<std::int64_t>(knob(11, 14'000));
constexpr std::int64_t budgetWithTraits = 4'000;
// A plan that wins this many in a row is left alone.
const int enoughWins = static_cast<int>(knob(12, 16));
constexpr int mostPlayouts = 160;
// In standard errors, the lead that an option needs over the plan.
const double evidenceNeeded = knob(13, 1.0);

const bool even = knob(14, 0) > 0;
struct Runner {
    Option option;
    /// One for each playout. All options meet the same dice in the same one.
    std::vector<double> merits = {};

    double mean() const { return std::accumulate(merits.begin(), merits.end(), 0.0) / std::max(1, option.playouts); }
};

bool clearlyBeats(const Runner& one, const Runner& planned)
{
    double sum = 0;
    double squares = 0;
    for (std::size_t playout = 0; playout < one.merits.size(); ++playout) {
        const double lead = one.merits[playout] - planned.merits[playout];
        sum += lead;
        squares += lead * lead;
    }
    const auto count = static_cast<double>(one.merits.size());
    // A few playouts can agree by chance, so some spread is always assumed.
    constexpr double leastSquares = 0.25;
    return sum > evidenceNeeded * std::sqrt(std::max(0.0, squares - sum * sum / count) + leastSquares);
}

// Successive halving, in which the planned option, the first, always stays.
class Race {
public:
    Race(Playout& playout, const State& state, UnitId unit, std::uint64_t seed, std::int64_t budget)
        : m_playout(playout)
        , m_state(state)
        , m_unit(unit)
        , m_seed(seed)
        , m_budget(budget)
    {
    }

    std::vector<Option> run(std::span<const Decision> decisions)
    {
        std::vector<Runner> runners = collected(decisions, [](const Decision& decision) { return Runner{{decision}}; });
        Runner& planned = runners.front();
        planned.option.isPlanned = true;
        const std::int64_t whole = m_budget;
        do
            playOnce(planned);
        while (planned.option.wins == planned.option.playouts && planned.option.wins < enoughWins
               && m_budget > whole / 2);
        const bool isSafe = planned.option.wins == planned.option.playouts;
        const std::int64_t each = (whole - m_budget) / planned.option.playouts;
        if (each * 2 * std::ssize(runners) > m_budget)
            return {planned.option};
        // What is won anyway gets a glance, for the sake of the price.
        if (isSafe)
            m_budget = std::min(m_budget, 3 * each * std::ssize(runners));
        for (std::size_t left = runners.size(); left > 1; left = left > 2 ? std::max<std::size_t>(2, left / 2) : 1) {
            const std::int64_t floor =
                m_budget - m_budget / static_cast<std::int64_t>(std::max<std::size_t>(2, std::bit_width(left)) - 1);
            playRounds(std::span(runners).first(left), floor);
            std::ranges::sort(std::span(runners).first(left).subspan(1), std::greater(), [&](const Runner& runner) {
                return std::pair(runner.mean(), decisions.end() - std::ranges::find(decisions, runner.option.decision));
            });
        }
        if (clearlyBeats(runners[1], runners[0]))
            std::swap(runners[0], runners[1]);
        return collected(runners, [](const Runner& runner) { return runner.option; });
    }

private:
    void playRounds(std::span<Runner> runners, std::int64_t floor)
    {
        do {
            const int goal = runners.back().option.playouts + 1;
            for (Runner& runner : runners)
                if (runner.option.playouts < goal)
                    playOnce(runner);
        } while (m_budget > floor && runners.back().option.playouts < mostPlayouts);
    }

    void playOnce(Runner& runner)
    {
        constexpr std::int64_t longestPlayout = 2000;
        m_playout.resume(m_state, {m_seed, static_cast<std::uint64_t>(runner.option.playouts++)},
                         even ? Fortune::Even : Fortune::Dice);
        const SideId side = m_playout.battle().world().sideOf(m_unit);
        m_playout.carryOut(m_unit, runner.option.decision);
        const Reckoning reckoning = m_playout.finish(side, longestPlayout);
        runner.option.wins += reckoning.isWon ? 1 : 0;
        runner.merits.push_back(reckoning.merit);
        m_budget -= reckoning.effort + 2;
    }

    Playout& m_playout;
    const State& m_state;
    UnitId m_unit;
    std::uint64_t m_seed;
    std::int64_t m_budget;
};

// Where most of the turns are experts', each gets less, so that a battle costs about the same.
std::int64_t budgetFor(const World& world)
{
    std::int64_t standing = 0;
    std::int64_t experts = 0;
    for (const UnitId unit : world.scenario().unitIds()) {
        standing += world.isFighter(unit) ? 1 : 0;
        experts += world.isFighter(unit) && world.spec(unit).ai.profile == AiProfile::Expert ? 1 : 0;
    }
    return (world.scenario().hasMechanics() ? budgetWithTraits : plainBudget) * standing
        / std::max(standing, 2 * experts);
}

} // namespace

struct Expert::Table {
    Table(const Scenario& whole, SideId side, std::vector<UnitId> secrets)
        : hidden(std::move(secrets))
        , masked(hidden.empty() ? nullptr : whole.masking(hidden, side))
        , fresh(masked ? *masked : whole, {})
        , playout(fresh.scenario())
    {
    }

    std::vector<UnitId> hidden;
    ScenarioPtr masked;
    World fresh;
    Playout playout;
};

Expert::Expert(const Scenario& scenario)
    : m_scenario(scenario)
    , m_tables(scenario.sideIds().size())
{
}

Expert::~Expert() = default;

Expert::Table& Expert::tableFor(const World& world, SideId side)
{
    std::unique_ptr<Table>& table = m_tables[indexOf(side)];
    if (std::vector<UnitId> hidden = hiddenFrom(world, side); !table || table->hidden != hidden)
        table = std::make_unique<Table>(m_scenario, side, std::move(hidden));
    return *table;
}

std::vector<Option> Expert::weigh(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    Table& table = tableFor(world, world.sideOf(unit));
    if (!m_ai)
        m_ai = std::make_unique<Ai>(m_scenario);
    const std::vector<Decision> decisions = optionsFor(battle, unit, *m_ai, mostOptions);
    if (decisions.size() == 1)
        return {{.decision = decisions.front(), .isPlanned = true}};
    const State state = maskedState(world, world.sideOf(unit), table.fresh);
    // Like a whim, it follows from the battle's seed, but tells nothing of its dice.
    const auto moment =
        static_cast<std::uint64_t>(state.turnsBegun) << 8U | static_cast<std::uint64_t>(state.turn.value().orders);
    const std::uint64_t seed = scramble(scramble(world.state().orderSeed + moment) + indexOf(unit));
    return Race(table.playout, state, unit, seed, budgetFor(world)).run(decisions);
}

} // namespace sandtable
