#include "core/play/expert.h"

#include "core/base/lists.h"
#include "core/play/masking.h"
#include "core/play/playout.h"
#include "core/players/options.h"

#include <bit>
#include <numeric>
#include <utility>

namespace sandtable {
namespace {

constexpr std::size_t mostOptions = 8;
// In steps of the play loop.
constexpr std::int64_t effortPerChoice = 11'000;
constexpr std::int64_t longestPlayout = 2000;
// A plan that wins this many in a row is safe enough.
constexpr std::size_t enoughWins = 16;
constexpr std::size_t mostPlayouts = 160;

struct Runner {
    Decision decision;
    /// Among the options as they were listed.
    std::size_t place = 0;
    /// One for each playout. All options meet the same luck in the same one.
    std::vector<double> merits = {};

    double mean() const
    {
        return std::accumulate(merits.begin(), merits.end(), 0.0) / std::max(1.0, static_cast<double>(merits.size()));
    }
};

class Race {
public:
    Race(Playout& playout, State state, UnitId unit, std::uint64_t seed, std::int64_t budget)
        : m_playout(playout)
        , m_state(std::move(state))
        , m_unit(unit)
        , m_seed(seed)
        , m_budget(budget)
    {
    }

    // Successive halving, in which the planned option, the first, always stays. Gives the place of the one to take.
    std::size_t run(std::span<const Decision> decisions)
    {
        std::vector<Runner> runners;
        for (const Decision& decision : decisions)
            runners.push_back({decision, runners.size()});
        Runner& planned = runners.front();
        std::int64_t left = m_budget;
        bool isSafe = true;
        while (isSafe && planned.merits.size() < enoughWins && left > m_budget / 2)
            isSafe = playOnce(planned, left);
        const std::int64_t round = (m_budget - left) / std::ssize(planned.merits) * std::ssize(runners);
        if (2 * round > left)
            return 0;
        // What is won anyway gets a glance, for the sake of the price.
        left = isSafe ? std::min(left, 3 * round) : left;
        for (std::size_t count = runners.size(); count > 1; count = count == 3 ? 2 : count / 2) {
            const std::span<Runner> running = std::span(runners).first(count);
            const auto stages = static_cast<std::int64_t>(std::bit_width(count - 1));
            for (const std::int64_t floor = left - left / stages; running.back().merits.size() < mostPlayouts;) {
                const std::size_t goal = running.back().merits.size() + 1;
                for (Runner& runner : running)
                    if (runner.merits.size() < goal)
                        playOnce(runner, left);
                if (left <= floor)
                    break;
            }
            std::ranges::sort(running.subspan(1), {},
                              [](const Runner& runner) { return std::pair(-runner.mean(), runner.place); });
        }
        return clearlyLeads(runners[1].merits, runners[0].merits) ? runners[1].place : 0;
    }

    // With real dice, which the race has not seen.
    void measure(std::span<Option> options)
    {
        for (std::int64_t left = 3 * m_budget; left > 0 && std::cmp_less(options.front().playouts, mostPlayouts);) {
            for (Option& option : options) {
                const Reckoning reckoning =
                    play(option.decision, static_cast<std::uint64_t>(option.playouts++), Fortune::Dice);
                option.wins += reckoning.isWon ? 1 : 0;
                left -= reckoning.effort;
            }
        }
    }

private:
    Reckoning play(const Decision& decision, std::uint64_t run, Fortune fortune)
    {
        m_playout.resume(m_state, {m_seed, run}, fortune);
        m_playout.carryOut(m_unit, decision);
        return m_playout.finish(m_playout.battle().world().sideOf(m_unit), longestPlayout);
    }

    bool playOnce(Runner& runner, std::int64_t& budgetLeft)
    {
        // For setting it up.
        constexpr std::int64_t overhead = 2;
        const Reckoning reckoning = play(runner.decision, runner.merits.size(), Fortune::Even);
        runner.merits.push_back(reckoning.merit + (reckoning.isWon ? 0.5 : 0));
        budgetLeft -= reckoning.effort + overhead;
        return reckoning.isWon;
    }

    Playout& m_playout;
    State m_state;
    UnitId m_unit;
    std::uint64_t m_seed;
    std::int64_t m_budget;
};

// Like a whim, it follows from the battle's seed, but tells nothing of its dice.
std::uint64_t seedFor(const World& world, UnitId unit)
{
    const State& state = world.state();
    const auto turn = static_cast<std::uint64_t>(state.turnsBegun);
    const auto orders = static_cast<std::uint64_t>(state.turn.value().orders);
    return scramble(scramble(scramble(world.seedOfWhims() + turn) + orders) + indexOf(unit));
}

// Where most of the turns are experts', each gets less, so that a battle costs about the same.
std::int64_t budgetFor(const World& world)
{
    std::int64_t standing = 0;
    std::int64_t experts = 0;
    for (const UnitId unit : world.scenario().unitIds()) {
        standing += world.isFighter(unit) ? 1 : 0;
        experts += world.isFighter(unit) && world.spec(unit).ai.profile == AiProfile::Expert ? 1 : 0;
    }
    return effortPerChoice * standing / std::max(standing, 2 * experts);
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

    Race race(const World& world, UnitId unit)
    {
        return {playout, maskedState(world, world.sideOf(unit), fresh), unit, seedFor(world, unit), budgetFor(world)};
    }

    std::vector<UnitId> hidden;
    ScenarioPtr masked;
    World fresh;
    Playout playout;
};

Expert::Expert(const Scenario& scenario)
    : m_scenario(scenario)
    , m_ai(scenario)
    , m_tables(scenario.sideIds().size())
{
}

Expert::~Expert() = default;

Expert::Table& Expert::tableFor(const World& world, UnitId unit)
{
    const SideId side = world.sideOf(unit);
    std::unique_ptr<Table>& table = m_tables[indexOf(side)];
    if (std::vector<UnitId> hidden = hiddenFrom(world, side); !table || table->hidden != hidden)
        table = std::make_unique<Table>(m_scenario, side, std::move(hidden));
    return *table;
}

Decision Expert::choose(const Battle& battle, UnitId unit)
{
    const std::vector<Decision> decisions = optionsFor(battle, unit, m_ai, mostOptions);
    return decisions[decisions.size() > 1 ? tableFor(battle.world(), unit).race(battle.world(), unit).run(decisions)
                                          : 0];
}

std::vector<Option> Expert::weigh(const Battle& battle, UnitId unit)
{
    const std::vector<Decision> decisions = optionsFor(battle, unit, m_ai, mostOptions);
    std::vector<Option> options = collected(decisions, [](const Decision& decision) { return Option{decision}; });
    options.front().isPlanned = true;
    if (options.size() == 1)
        return options;
    Race race = tableFor(battle.world(), unit).race(battle.world(), unit);
    std::swap(options.front(), options[race.run(decisions)]);
    race.measure(options);
    std::ranges::sort(std::span(options).subspan(1), {}, [&](const Option& option) {
        return std::pair(-option.wins, std::ranges::find(decisions, option.decision));
    });
    return options;
}

} // namespace sandtable
