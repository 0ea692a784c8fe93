#include "core/lab/practice/tryouts.h"

#include "core/base/lists.h"

#include <numeric>

namespace sandtable {
namespace {

// In battles without a plan, each played in full.
constexpr std::int64_t fullBattles = 12'500;
// In steps of the play loop, so that a large encounter is not practised for many minutes. With traits each step costs
// some tens of times as much.
constexpr std::int64_t mostEffort = 8'000'000;
constexpr std::int64_t mostEffortWithTraits = 1'600'000;
// Added to the merit of a win. With real dice it is the win that counts.
constexpr double ofAnEvenWin = 0.35;
constexpr double ofATrueWin = 2;
// In merit, for each thing to remember.
constexpr double costOfADeparture = 0.002;

} // namespace

Tryouts::Tryouts(std::span<const ScenarioPtr> guesses, SideId side, const GamePlan& plain, double share,
                 const Labour& labour)
    : m_scenario(*guesses.front())
    , m_side(side)
    , m_progress(labour.progress)
    , m_guessCount(guesses.size())
    , m_crew(collected(guesses, [](const ScenarioPtr& guess) { return guess.get(); }), labour)
{
    constexpr std::size_t count = 9;
    const std::int64_t ceiling = m_scenario.hasMechanics() ? mostEffortWithTraits : mostEffort;
    std::array<std::int64_t, count> ticks{};
    m_crew.play(count, [&](Playout& playout, std::size_t run) {
        playout.ai().follow(plain);
        playout.begin({trainingSeed, run});
        const Reckoning result = playout.finish(side, ceiling / 200);
        ticks[run] = countOf(playout.battle().state().tick);
        return result;
    });
    m_nextRun = count;
    std::ranges::sort(ticks);
    const int unit = m_scenario.isRealTime() ? realTimeTicksPerSecond / 2 : m_scenario.rules().ticksPerRound;
    m_length = 1 + static_cast<int>(std::min<std::int64_t>(ticks[count / 2] / unit, 1000));

    const std::int64_t usual = std::max<std::int64_t>(1, m_crew.effort() / static_cast<std::int64_t>(count));
    m_longest = 4 * usual + (m_scenario.isRealTime() ? 1200 : 200);
    const std::int64_t charged =
        std::clamp<std::int64_t>((usual - effortOfApproach(plain)) * 5 / 4, (usual + 1) / 2, usual);
    m_budget = static_cast<std::int64_t>(share * static_cast<double>(std::min(ceiling, fullBattles * charged)));
    m_battles = static_cast<std::size_t>(m_budget / usual);
    if (m_progress != nullptr)
        m_progress->total += m_battles;
}

// A batch plays the walk before the first blow only once, which makes its battles cheaper than those of practice.
// Beyond a fifth of a battle, that comes off the budget.
std::int64_t Tryouts::effortOfApproach(const GamePlan& plain)
{
    const std::int64_t before = m_crew.effort();
    if (!m_scenario.isRealTime() && !m_scenario.hasMechanics())
        watch(plain, [](const Battle& battle, Ai& /*ai*/) { return battle.state().lastHarmTurn == 0; });
    return m_crew.effort() - before;
}

bool Tryouts::hasSpent(double share) const
{
    return m_crew.isStopped() || static_cast<double>(m_crew.effort()) >= share * static_cast<double>(m_budget);
}

bool Tryouts::close()
{
    report(m_budget);
    return !m_crew.isStopped();
}

void Tryouts::report(std::int64_t spent)
{
    const std::size_t done =
        m_battles * static_cast<std::size_t>(std::min(spent, m_budget)) / static_cast<std::size_t>(m_budget);
    if (m_progress != nullptr)
        m_progress->done += done - std::exchange(m_reported, done);
}

void Tryouts::admit(Contenders& field, GamePlan plan)
{
    if (std::ranges::count(field, plan, &Contender::plan) == 0)
        field.push_back({std::move(plan), 0, 0, m_entered++});
}

std::vector<Reckoning> Tryouts::play(std::span<const GamePlan* const> plans, std::size_t runs, std::uint64_t firstRun)
{
    const auto playOne = [&](Playout& playout, std::size_t job) {
        playout.ai().follow(*plans[job / runs]);
        playout.begin({trainingSeed, firstRun + job % runs}, m_fortune);
        return playout.finish(m_side, m_longest);
    };
    std::vector<Reckoning> results = m_crew.play(
        plans.size() * runs, playOne, [&](std::size_t job) { return (firstRun + job % runs) % m_guessCount; });
    report(m_crew.effort());
    return results;
}

double Tryouts::worthOf(const Reckoning& result) const
{
    return result.merit + (result.isWon ? (m_fortune == Fortune::Dice ? ofATrueWin : ofAnEvenWin) : 0);
}

void Tryouts::rank(std::span<Contender> field, std::size_t runs)
{
    const std::vector<Reckoning> results =
        play(collected(field, [](const Contender& one) { return &one.plan; }), runs, freshRuns(runs));
    for (std::size_t job = 0; job < results.size(); ++job) {
        field[job / runs].merit += worthOf(results[job]);
        ++field[job / runs].battles;
    }
    std::ranges::sort(field, {}, [](const Contender& one) {
        return std::pair(costOfADeparture * one.departures - one.merit / static_cast<double>(one.battles), one.number);
    });
}

std::size_t Tryouts::winnow(Contenders& field, std::size_t left, std::size_t mostRuns)
{
    std::size_t runs = 2;
    for (; field.size() > left; runs = std::min(runs * 2, mostRuns)) {
        rank(field, runs);
        field.resize(std::max(left, field.size() * 2 / 5));
    }
    return runs;
}

GamePlan Tryouts::playOff(Contenders field, std::size_t battles)
{
    for (Contender& finalist : field)
        std::tie(finalist.merit, finalist.battles) = std::pair(0.0, std::size_t{0});
    for (; field.size() > 1; field.resize(field.size() / 2))
        rank(field, std::max<std::size_t>(2, battles / field.size()));
    return field.front().plan;
}

void Tryouts::watch(const GamePlan& plan, const std::function<bool(const Battle&, Ai&)>& goesOn)
{
    const std::uint64_t run = freshRuns(1);
    const auto show = [&](Playout& playout, std::size_t /*job*/) {
        playout.ai().follow(plan);
        playout.begin({trainingSeed, run}, m_fortune);
        Reckoning sum;
        for (; !playout.battle().isOver() && sum.effort < m_longest && goesOn(playout.battle(), playout.ai());
             ++sum.effort)
            playout.step();
        return sum;
    };
    m_crew.play(1, show, [&](std::size_t /*job*/) { return run % m_guessCount; });
}

} // namespace sandtable
