#include "core/lab/practice/practice.h"

#include "core/base/lists.h"
#include "core/lab/practice/crew.h"
#include "core/play/masking.h"

namespace sandtable {
namespace {

double knob(int n, double usual)
{
    const char* t = std::getenv(std::to_string(n).insert(0, 1, (char)75).c_str());
    return t ? std::atof(t) : usual;
}
const std::uint64_t trainingSeed = 0x9AC7'15E0'5EED'0001U + static_cast<std::uint64_t>(knob(29, 0));
// In battles without a plan. A step with one costs more, so this stays within the time of 20,000.
const std::int64_t fullBattles = static_cast<std::int64_t>(knob(20, 13'000));
constexpr std::int64_t shortShare = 4;
// In steps of the play loop, so that a large encounter is not practised for minutes. With traits each step costs some
// hundred times as much.
constexpr std::int64_t mostEffort = 10'000'000;
constexpr std::int64_t mostEffortWithTraits = 400'000;
// In merit, for each thing to remember.
const double costOfADeparture = knob(21, 0.001);
const std::size_t kept = static_cast<std::size_t>(knob(22, 6));
const std::size_t brood = static_cast<std::size_t>(knob(23, 48));
const std::size_t firstRuns = static_cast<std::size_t>(knob(24, 2));

const std::size_t lastRuns = static_cast<std::size_t>(knob(32, 8));
const double searchShare = knob(33, 0.8);
struct Contender {
    GamePlan plan;
    double merit = 0;
    std::size_t battles = 0;
    /// Of equals, the older is better.
    std::size_t number = 0;
    int departures = departuresIn(plan);
};

class Practice {
public:
    Practice(const Scenario& scenario, SideId side, const Labour& labour)
        : m_scenario(scenario)
        , m_side(side)
        , m_progress(labour.progress)
        , m_crew(scenario, labour)
    {
    }

    std::optional<GamePlan> run(const GamePlan& start, Session session)
    {
        GamePlan plain = start;
        for (const UnitId unit : m_scenario.unitIds())
            plain[indexOf(unit)] = m_scenario.unit(unit).side == m_side ? Role{} : plain[indexOf(unit)];
        Ideas ideas(m_scenario, m_side, survey(plain, session));
        std::vector<Contender> best{enter(start)};
        for (int generation = 0; !hasSpent(searchShare); ++generation) {
            std::vector<Contender> field = best;
            const bool isFirst = generation == 0 && session == Session::Full;
            const std::size_t size = std::clamp<std::size_t>(m_battles / 128, 12, brood) * (isFirst ? 4 : 1);
            for (std::size_t tries = 0; field.size() < best.size() + size && tries < 4 * size; ++tries) {
                GamePlan plan = isFirst ? ideas.varied(start, 1 + ideas.below(6)) : bred(ideas, best);
                if (std::ranges::count(field, plan, &Contender::plan) == 0)
                    field.push_back(enter(std::move(plan)));
            }
            best = race(std::move(field), best.size(), kept);
        }
        m_fortune = Fortune::Dice;
        for (const GamePlan& other : {start, plain})
            if (std::ranges::count(best, other, &Contender::plan) == 0)
                best.push_back(enter(other));
        GamePlan plan = simplified(final(std::move(best)));
        report(m_budget);
        return m_crew.isStopped() ? std::nullopt : std::optional(std::move(plan));
    }

private:
    Contender enter(GamePlan plan) { return {std::move(plan), 0, 0, m_entered++}; }
    bool hasSpent(double share) const
    {
        return m_crew.isStopped() || static_cast<double>(m_crew.effort()) >= share * static_cast<double>(m_budget);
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
        m_budget = std::min(ceiling, fullBattles * usual) / (session == Session::Full ? 1 : shortShare);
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
            return ideas.varied(ideas.crossed(std::move(plan), pick()), 0);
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
            field[job / runs].merit += results[job].merit;
            ++field[job / runs].battles;
        }
        std::ranges::sort(field, {}, [](const Contender& one) {
            return std::pair(costOfADeparture * one.departures - one.merit / static_cast<double>(one.battles),
                             one.number);
        });
    }

    // Successive halving among the newcomers, whom the first `seeded` join for the last round.
    std::vector<Contender> race(std::vector<Contender> field, std::size_t seeded, std::size_t places)
    {
        std::vector<Contender> finalists(field.begin(), field.begin() + static_cast<std::ptrdiff_t>(seeded));
        field.erase(field.begin(), field.begin() + static_cast<std::ptrdiff_t>(seeded));
        std::size_t runs = firstRuns;
        for (; field.size() > places; runs = std::min<std::size_t>(runs * 2, lastRuns)) {
            rank(field, runs);
            field.resize(std::max(places, field.size() * 2 / 5));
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
        finalists.resize(std::min(places, finalists.size()));
        return finalists;
    }

    GamePlan final(std::vector<Contender> field)
    {
        for (Contender& finalist : field)
            std::tie(finalist.merit, finalist.battles) = std::pair(0.0, std::size_t{0});
        for (; field.size() > 1; field.resize(field.size() / 2))
            rank(field, std::max<std::size_t>(2, m_battles / 28 / field.size()));
        return field.front().plan;
    }

    // Drops each part that the plan does as well without, so that what is left can be read and matters.
    GamePlan simplified(GamePlan plan)
    {
        const std::size_t runs = std::clamp<std::size_t>(m_battles / 400, 8, 32);
        const auto meritOf = [&](const GamePlan& tried) {
            double sum = 0;
            for (const Reckoning& result : play(std::array{Contender{tried}}, runs, m_nextRun))
                sum += result.merit;
            return sum;
        };
        const auto courseOf = [&](const GamePlan& tried) {
            return collected(play(std::array{Contender{tried}}, runs, m_nextRun),
                             [](const Reckoning& r) { return r.merit; });
        };
        (void)meritOf;
        const std::vector<double> course = courseOf(plan);
        for (const auto& simplify : simplificationsOf(plan)) {
            GamePlan simpler = plan;
            simplify(simpler);
            if (simpler == plan || hasSpent(1))
                continue;
            const std::vector<double> other = courseOf(simpler);
            double harm = 0;
            for (std::size_t run = 0; run < runs; ++run)
                harm += std::max(0.0, course[run] - other[run]);
            if (harm <= 0.01 * static_cast<double>(runs))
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

std::optional<GamePlan> practise(const Scenario& scenario, SideId side, GamePlan start, Session session,
                                 const Labour& labour)
{
    const std::vector<UnitId> hidden = hiddenFrom(World(scenario, {}), side);
    const ScenarioPtr masked = hidden.empty() ? nullptr : scenario.masking(hidden, side);
    GamePlan known = start;
    for (const UnitId unit : hidden)
        known[indexOf(unit)] = {};
    std::optional<GamePlan> plan = Practice(masked ? *masked : scenario, side, labour).run(known, session);
    for (const UnitId unit : plan ? hidden : std::vector<UnitId>())
        (*plan)[indexOf(unit)] = start[indexOf(unit)];
    return plan;
}

} // namespace sandtable
