#include "core/lab/practice/practice.h"

#include "core/lab/practice/crew.h"
#include "core/play/masking.h"

namespace sandtable {
namespace {

constexpr std::uint64_t trainingSeed = 0x9AC7'15E0'5EED'0001U;
// In battles without a plan. A step with one costs more, so this stays within the time of 20,000.
constexpr std::int64_t fullBattles = 12'500;
constexpr std::int64_t shortShare = 4;
// In steps of the play loop, so that a large encounter is not practised for many minutes. With traits each step costs
// some hundred times as much.
constexpr std::int64_t mostEffort = 8'000'000;
constexpr std::int64_t mostEffortWithTraits = 700'000;
// The rest of the budget is for choosing among the best, and for making the choice simpler.
constexpr double searchShare = 0.8;
constexpr double shortSearchShare = 0.55;
// In merit, for each thing to remember.
constexpr double costOfADeparture = 0.001;
// The plans that go on from each generation, and the most that are new in one.
constexpr std::size_t kept = 6;
constexpr std::size_t brood = 32;
// The battles that each plays in the first round of a race, and in the last.
constexpr std::size_t firstRuns = 2;
constexpr std::size_t lastRuns = 8;

struct Contender {
    GamePlan plan;
    double merit = 0;
    std::size_t battles = 0;
    /// Of equals, the older is better.
    std::size_t number = 0;
    int departures = departuresIn(plan);
};

// Breeds plans, and races each generation on even luck. The last choices are made with real dice.
class Practice {
public:
    Practice(const Scenario& scenario, SideId side, const Labour& labour)
        : m_scenario(scenario)
        , m_side(side)
        , m_progress(labour.progress)
        , m_crew(scenario, labour)
    {
    }

    std::optional<GamePlan> run(std::span<const GamePlan> starts, Session session)
    {
        GamePlan plain = starts.front();
        for (const UnitId unit : m_scenario.unitIds())
            plain[indexOf(unit)] = m_scenario.unit(unit).side == m_side ? Role{} : plain[indexOf(unit)];
        Ideas ideas(m_scenario, m_side, survey(plain, session));
        const bool isFull = session == Session::Full;
        m_playOffBattles = m_battles / (isFull ? 20 : 10);
        std::vector<Contender> known;
        for (const GamePlan& start : starts) {
            admit(known, start);
            for (GamePlan& slower : start != plain ? ideas.slowerTakesOn(start) : std::vector<GamePlan>())
                admit(known, std::move(slower));
        }
        const std::size_t size = std::clamp<std::size_t>(m_battles / 200, 12, brood);
        std::vector<Contender> best = known;
        if (known.size() > 1) {
            rank(known, 3 * lastRuns);
            known.resize(std::min<std::size_t>(known.size(), 3));
            best = known;
        }
        if (isFull)
            best = nextGeneration(best, 5 * size, [&] { return ideas.varied(starts.front(), 1 + ideas.below(6)); });
        while (!hasSpent(isFull ? searchShare : shortSearchShare))
            best = nextGeneration(best, size, [&] { return bred(ideas, best); });

        m_fortune = Fortune::Dice;
        const GamePlan found = playOff(std::move(best));
        admit(known, isFull ? plain : starts.front());
        admit(known, isFull ? simplified(found) : found);
        GamePlan plan = playOff(std::move(known));
        report(m_budget);
        return m_crew.isStopped() ? std::nullopt : std::optional(std::move(plan));
    }

private:
    Contender enter(GamePlan plan) { return {std::move(plan), 0, 0, m_entered++}; }
    void admit(std::vector<Contender>& field, GamePlan plan)
    {
        if (std::ranges::count(field, plan, &Contender::plan) == 0)
            field.push_back(enter(std::move(plan)));
    }

    std::vector<Contender> nextGeneration(const std::vector<Contender>& best, std::size_t size,
                                          const std::function<GamePlan()>& think)
    {
        std::vector<Contender> field = best;
        for (std::size_t tries = 0; field.size() < best.size() + size && tries < 4 * size; ++tries)
            admit(field, think());
        return race(std::move(field), best.size());
    }

    bool hasSpent(double share) const
    {
        return m_crew.isStopped() || static_cast<double>(m_crew.effort()) >= share * static_cast<double>(m_budget);
    }

    // A batch plays the walk before the first blow only once, which makes its battles cheaper than those of practice.
    // Beyond a fifth of a battle, that comes off the budget.
    std::int64_t effortOfApproach(const GamePlan& plain, std::int64_t usual)
    {
        if (m_scenario.isRealTime() || m_scenario.hasMechanics())
            return 0;
        const auto approach = [&](Playout& playout, std::size_t /*job*/) {
            playout.ai().follow(plain);
            playout.begin({trainingSeed, 0});
            Reckoning sum;
            while (!playout.battle().isOver() && playout.battle().state().lastHarmTurn == 0 && sum.effort < usual) {
                playout.step();
                ++sum.effort;
            }
            return sum;
        };
        return m_crew.play(1, approach).front().effort;
    }

    // Sets the budget by how long battles are, and gives that in a post's measure of time.
    int survey(const GamePlan& plain, Session session)
    {
        constexpr std::size_t count = 9;
        const std::int64_t ceiling = m_scenario.hasMechanics() ? mostEffortWithTraits : mostEffort;
        std::array<std::int64_t, count> ticks{};
        std::vector<Reckoning> results = m_crew.play(count, [&](Playout& playout, std::size_t run) {
            playout.ai().follow(plain);
            playout.begin({trainingSeed, run});
            const Reckoning result = playout.finish(m_side, ceiling / 200);
            ticks[run] = countOf(playout.battle().state().tick);
            return result;
        });
        m_nextRun = count;
        std::ranges::sort(ticks);
        const std::int64_t usual = std::max<std::int64_t>(1, m_crew.effort() / static_cast<std::int64_t>(count));
        const std::int64_t charged =
            std::clamp<std::int64_t>((usual - effortOfApproach(plain, usual)) * 5 / 4, (usual + 1) / 2, usual);
        m_budget = std::min(ceiling, fullBattles * charged) / (session == Session::Full ? 1 : shortShare);
        m_battles = static_cast<std::size_t>(m_budget / usual);
        m_longest = 4 * usual + (m_scenario.isRealTime() ? 1200 : 200);
        if (m_progress != nullptr)
            m_progress->total += m_battles;
        const int unit = m_scenario.isRealTime() ? realTimeTicksPerSecond / 2 : m_scenario.rules().ticksPerRound;
        return 1 + static_cast<int>(std::min<std::int64_t>(ticks[count / 2] / unit, 1000));
    }

    void report(std::int64_t effort)
    {
        const std::size_t done =
            m_battles * static_cast<std::size_t>(std::min(effort, m_budget)) / static_cast<std::size_t>(m_budget);
        if (m_progress != nullptr)
            m_progress->done += done - std::exchange(m_reported, done);
    }

    static GamePlan bred(Ideas& ideas, std::span<const Contender> best)
    {
        const auto pick = [&]() -> const GamePlan& {
            const int one = ideas.below(best.size());
            return best[static_cast<std::size_t>(std::min(one, ideas.below(best.size())))].plan;
        };
        GamePlan plan = pick();
        if (ideas.below(3) == 0)
            return ideas.crossed(std::move(plan), pick());
        return ideas.varied(std::move(plan), 1 + ideas.below(3));
    }

    // Each plays the same fresh battles.
    std::vector<Reckoning> play(std::span<const Contender> field, std::size_t runs, std::uint64_t firstRun)
    {
        std::vector<Reckoning> results = m_crew.play(field.size() * runs, [&](Playout& playout, std::size_t job) {
            playout.ai().follow(field[job / runs].plan);
            playout.begin({trainingSeed, firstRun + job % runs}, m_fortune);
            return playout.finish(m_side, m_longest);
        });
        report(m_crew.effort());
        return results;
    }

    void rank(std::span<Contender> field, std::size_t runs)
    {
        const std::vector<Reckoning> results = play(field, runs, std::exchange(m_nextRun, m_nextRun + runs));
        for (std::size_t job = 0; job < results.size(); ++job) {
            // With real dice it is the win that counts.
            field[job / runs].merit += results[job].merit + (m_fortune == Fortune::Dice && results[job].isWon ? 2 : 0);
            ++field[job / runs].battles;
        }
        std::ranges::sort(field, {}, [](const Contender& one) {
            return std::pair(costOfADeparture * one.departures - one.merit / static_cast<double>(one.battles),
                             one.number);
        });
    }

    // Successive halving among the newcomers, whom the first `seeded` join for the last round.
    std::vector<Contender> race(std::vector<Contender> field, std::size_t seeded)
    {
        std::vector<Contender> finalists(field.begin(), field.begin() + static_cast<std::ptrdiff_t>(seeded));
        field.erase(field.begin(), field.begin() + static_cast<std::ptrdiff_t>(seeded));
        std::size_t runs = firstRuns;
        for (; field.size() > kept; runs = std::min<std::size_t>(runs * 2, lastRuns)) {
            rank(field, runs);
            field.resize(std::max(kept, field.size() * 2 / 5));
        }
        for (Contender& newcomer : field)
            finalists.push_back(std::move(newcomer));
        for (Contender& finalist : finalists) {
            // What it has shown counts for no more than one such round, since it was picked for having been lucky.
            const std::size_t weight = std::min(finalist.battles, runs);
            finalist.merit *= static_cast<double>(weight) / std::max(1.0, static_cast<double>(finalist.battles));
            finalist.battles = weight;
        }
        rank(finalists, runs);
        finalists.resize(std::min(kept, finalists.size()));
        return finalists;
    }

    GamePlan playOff(std::vector<Contender> field)
    {
        for (Contender& finalist : field)
            std::tie(finalist.merit, finalist.battles) = std::pair(0.0, std::size_t{0});
        for (; field.size() > 1; field.resize(field.size() / 2))
            rank(field, std::max<std::size_t>(2, m_playOffBattles / field.size()));
        return field.front().plan;
    }

    // Drops each part without which hardly a battle goes worse, so that what is left can be read and matters.
    GamePlan simplified(GamePlan plan)
    {
        constexpr double harmlessLoss = 0.02;
        const std::size_t runs = std::clamp<std::size_t>(m_battles / 600, 8, 20);
        const auto courseOf = [&](const GamePlan& tried) { return play(std::array{enter(tried)}, runs, m_nextRun); };
        const std::vector<Reckoning> course = courseOf(plan);
        for (const auto& simplify : simplificationsOf(plan)) {
            GamePlan simpler = plan;
            simplify(simpler);
            if (simpler == plan || hasSpent(1))
                continue;
            double loss = 0;
            for (std::size_t run = 0; const Reckoning& result : courseOf(simpler))
                loss += std::max(0.0, course[run++].merit - result.merit);
            if (loss <= harmlessLoss * static_cast<double>(runs))
                plan = std::move(simpler);
        }
        return plan;
    }

    const Scenario& m_scenario;
    SideId m_side;
    Progress* m_progress;
    Crew m_crew;
    Fortune m_fortune = Fortune::Even;
    /// In steps of the play loop: for all of practice, and for one battle.
    std::int64_t m_budget = 1;
    std::int64_t m_longest = 0;
    /// About how many the budget pays for, and how many of those the progress has been told of.
    std::size_t m_battles = 0;
    std::size_t m_reported = 0;
    /// For each round of a play-off.
    std::size_t m_playOffBattles = 0;
    std::uint64_t m_nextRun = 0;
    std::size_t m_entered = 0;
};

} // namespace

bool practises(const Scenario& scenario, SideId side)
{
    return std::ranges::any_of(scenario.unitIds(), [&](UnitId id) {
        const ScenarioUnit& unit = scenario.unit(id);
        return unit.side == side && !unit.summonedBy && !unit.spec.isProp
            && (side == scenario.party() ? followsAPlan(unit.spec.ai.profile)
                                         : unit.spec.ai.profile == AiProfile::Practised);
    });
}

double oddsInTraining(const Scenario& scenario, const Labour& labour)
{
    constexpr std::int64_t longest = 5000;
    const std::size_t runs = scenario.hasMechanics() ? 100 : 600;
    const std::vector<Reckoning> results = Crew(scenario, labour).play(runs, [&](Playout& playout, std::size_t run) {
        playout.begin({trainingSeed, ~run});
        return playout.finish(scenario.party(), longest);
    });
    return static_cast<double>(std::ranges::count(results, true, &Reckoning::isWon)) / static_cast<double>(runs);
}

std::optional<GamePlan> practise(const Scenario& scenario, SideId side, std::vector<GamePlan> starts, Session session,
                                 const Labour& labour)
{
    const std::vector<UnitId> hidden = hiddenFrom(World(scenario, {}), side);
    const ScenarioPtr masked = hidden.empty() ? nullptr : scenario.masking(hidden, side);
    const GamePlan first = starts.front();
    const auto takeOthersFrom = [&](const GamePlan& from, GamePlan& plan) {
        for (const UnitId unit : scenario.rivalsOf(side))
            plan[indexOf(unit)] = from[indexOf(unit)];
    };
    GamePlan known = first;
    for (const UnitId unit : hidden)
        known[indexOf(unit)] = {};
    for (GamePlan& start : starts)
        takeOthersFrom(known, start);
    std::optional<GamePlan> plan = Practice(masked ? *masked : scenario, side, labour).run(starts, session);
    if (plan)
        takeOthersFrom(first, *plan);
    return plan;
}

} // namespace sandtable
