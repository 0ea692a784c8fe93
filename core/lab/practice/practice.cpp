#include "core/lab/practice/practice.h"

#include "core/base/lists.h"
#include "core/lab/practice/hunches.h"
#include "core/lab/practice/opening.h"
#include "core/play/masking.h"

#include <cmath>

namespace sandtable {
namespace {

// A session's share of a whole budget, and the shares of its own that are spent by the end of each stage. The rest is
// for choosing among the best, and for making the choice simpler.
struct Schedule {
    double budget;
    double hunches;
    double breeding;
    double opening;
    /// Not a stage's end, but the share for each round of a play-off with real dice.
    double playOff;
};
constexpr Schedule fullSchedule{.budget = 1, .hunches = 0.28, .breeding = 0.53, .opening = 0.81, .playOff = 0.035};
constexpr Schedule shortSchedule{.budget = 0.25, .hunches = 0, .breeding = 0.4, .opening = 0.7, .playOff = 0.12};
// The plans that go on from each generation, and the most that are new in one.
constexpr std::size_t kept = 6;
constexpr std::size_t brood = 32;
// The battles that each plays in the last round of a race.
constexpr std::size_t lastRuns = 8;

GamePlan withoutOpening(GamePlan plan, std::span<const UnitId> units)
{
    for (const UnitId unit : units)
        plan[indexOf(unit)].opening = {};
    return plan;
}

// From the broad to the fine: hunches, then breeding, then the opening moves, all on even luck. The last choices are
// made with real dice.
class Practice {
public:
    Practice(std::span<const ScenarioPtr> guesses, SideId side, const GamePlan& first, Session session,
             const Labour& labour)
        : m_scenario(*guesses.front())
        , m_isFull(session.length == Session::Length::Full)
        , m_attempt(session.attempt)
        , m_schedule(m_isFull ? fullSchedule : shortSchedule)
        , m_plain(withoutRoles(first, m_scenario, side))
        , m_tryouts(guesses, side, m_plain, m_schedule.budget, labour)
        , m_ideas(m_scenario, side, m_tryouts.length(), m_attempt)
        , m_brood(std::clamp<std::size_t>(m_tryouts.battles() / 200, 12, brood))
    {
    }

    std::optional<GamePlan> run(std::span<const GamePlan> starts)
    {
        const auto playOffBattles =
            static_cast<std::size_t>(m_schedule.playOff * static_cast<double>(m_tryouts.battles()));
        // Luck can lead any stage astray, so the best of each goes into the last play-off.
        Contenders finalists = bestTakesOn(starts);
        Contenders best = m_isFull ? followHunches(finalists) : finalists;
        m_tryouts.admit(finalists, best.front().plan);
        while (!m_tryouts.hasSpent(m_scenario.isRealTime() ? m_schedule.opening : m_schedule.breeding))
            best = nextGeneration(best, m_brood, [&] { return bred(best); });
        m_tryouts.admit(best, finalists.back().plan);
        GamePlan found = m_tryouts.playOff(std::move(best), playOffBattles / 2);
        m_tryouts.admit(finalists, found);
        if (!m_scenario.isRealTime())
            found = withOpening(std::move(found), m_ideas, m_tryouts, m_schedule.opening);

        m_tryouts.useRealDice();
        m_tryouts.admit(finalists, m_isFull ? m_plain : starts.front());
        m_tryouts.admit(finalists, found);
        GamePlan plan = m_tryouts.playOff(std::move(finalists), playOffBattles);
        if (m_isFull) {
            Contenders pair;
            m_tryouts.admit(pair, simplified(plan));
            m_tryouts.admit(pair, std::move(plan));
            plan = m_tryouts.playOff(std::move(pair), playOffBattles);
        }
        return m_tryouts.close() ? std::optional(std::move(plan)) : std::nullopt;
    }

private:
    // An edit may have outdated a plan's opening, or let a unit go farther than the plan counted on.
    Contenders bestTakesOn(std::span<const GamePlan> starts)
    {
        Contenders takes;
        for (const GamePlan& start : starts) {
            m_tryouts.admit(takes, start);
            m_tryouts.admit(takes, withoutOpening(start, m_ideas.repertoire().units));
            for (GamePlan& slower : start != m_plain ? m_ideas.slowerTakesOn(start) : std::vector<GamePlan>())
                m_tryouts.admit(takes, std::move(slower));
        }
        if (takes.size() > 1)
            m_tryouts.rank(takes, 3 * lastRuns);
        takes.resize(std::min<std::size_t>(takes.size(), 3));
        return takes;
    }

    Contenders followHunches(Contenders best)
    {
        // Chance alone then moves a hunch about as far over the whole stage, whatever the budget.
        const double rate = 1.3 / std::sqrt(m_schedule.hunches * static_cast<double>(m_tryouts.battles()));
        Hunches hunches(m_scenario, m_ideas.repertoire(), m_plain, m_attempt);
        std::vector<Hunches::Guess> guesses(brood);
        while (!m_tryouts.hasSpent(m_schedule.hunches)) {
            std::ranges::generate(guesses, [&] { return hunches.guess(); });
            const auto plans = collected(guesses, [](const Hunches::Guess& guess) { return &guess.plan; });
            const std::vector<Reckoning> results = m_tryouts.play(plans, 1, m_tryouts.freshRuns(1));
            hunches.learn(guesses,
                          collected(results, [&](const Reckoning& result) { return m_tryouts.worthOf(result); }), rate);
        }
        m_tryouts.admit(best, hunches.likeliest());
        return nextGeneration(best, 2 * m_brood, [&] { return hunches.guess().plan; });
    }

    GamePlan bred(std::span<const Contender> best)
    {
        const auto pick = [&]() -> const GamePlan& {
            const int one = m_ideas.below(best.size());
            return best[static_cast<std::size_t>(std::min(one, m_ideas.below(best.size())))].plan;
        };
        GamePlan plan = pick();
        if (m_ideas.below(3) == 0)
            return m_ideas.crossed(std::move(plan), pick());
        return m_ideas.varied(std::move(plan), 1 + m_ideas.below(3));
    }

    // The newcomers race among themselves, and the best so far join them for the last round.
    Contenders nextGeneration(Contenders best, std::size_t size, const std::function<GamePlan()>& think)
    {
        Contenders field = best;
        for (std::size_t tries = 0; field.size() < best.size() + size && tries < 4 * size; ++tries)
            m_tryouts.admit(field, think());
        field.erase(field.begin(), field.begin() + std::ssize(best));
        const std::size_t runs = m_tryouts.winnow(field, kept, lastRuns);
        std::ranges::move(field, std::back_inserter(best));
        for (Contender& finalist : best) {
            // What it has shown counts for no more than one such round, since it was picked for having been lucky.
            const std::size_t weight = std::min(finalist.battles, runs);
            finalist.merit *= static_cast<double>(weight) / std::max(1.0, static_cast<double>(finalist.battles));
            finalist.battles = weight;
        }
        m_tryouts.rank(best, runs);
        best.resize(std::min(kept, best.size()));
        return best;
    }

    // Drops each part without which hardly a battle goes worse, so that what is left can be read and matters.
    GamePlan simplified(GamePlan plan)
    {
        constexpr double harmlessLoss = 0.04;
        constexpr std::size_t runsAtOnce = 4;
        const std::size_t runs = runsAtOnce * std::clamp<std::size_t>(m_tryouts.battles() / 2400, 2, 4);
        const std::uint64_t firstRun = m_tryouts.freshRuns(runs);
        const std::vector<Reckoning> course = m_tryouts.play(std::array{&std::as_const(plan)}, runs, firstRun);
        const auto isHarmless = [&](const GamePlan& simpler) {
            double loss = 0;
            for (std::size_t run = 0; run < runs;) {
                for (const Reckoning& result : m_tryouts.play(std::array{&simpler}, runsAtOnce, firstRun + run))
                    loss += std::max(0.0, m_tryouts.worthOf(course[run++]) - m_tryouts.worthOf(result));
                if (loss > harmlessLoss * static_cast<double>(runs))
                    return false;
            }
            return true;
        };
        for (const auto& simplify : simplificationsOf(plan)) {
            GamePlan simpler = plan;
            simplify(simpler);
            if (simpler != plan && !m_tryouts.hasSpent(1) && isHarmless(simpler))
                plan = std::move(simpler);
        }
        return plan;
    }

    const Scenario& m_scenario;
    bool m_isFull;
    std::uint64_t m_attempt;
    Schedule m_schedule;
    GamePlan m_plain;
    Tryouts m_tryouts;
    Ideas m_ideas;
    std::size_t m_brood;
};

} // namespace

GamePlan withoutRoles(GamePlan plan, const Scenario& scenario, SideId side)
{
    for (const UnitId unit : scenario.unitIds())
        if (scenario.unit(unit).side == side)
            plan[indexOf(unit)] = {};
    return plan;
}

bool practises(const Scenario& scenario, SideId side)
{
    return std::ranges::any_of(scenario.unitIds(), [&](UnitId id) {
        const ScenarioUnit& unit = scenario.unit(id);
        return unit.side == side && !unit.summonedBy && !unit.spec.isProp
            && (side == scenario.party() ? followsAPlan(unit.spec.ai.profile)
                                         : unit.spec.ai.profile == AiProfile::Practised);
    });
}

bool anyonePractises(const Scenario& scenario, std::optional<AiProfile> player)
{
    const ScenarioPtr recast = player ? scenario.playedBy(*player) : nullptr;
    return std::ranges::any_of(scenario.sideIds(),
                               [&](SideId side) { return practises(recast ? *recast : scenario, side); });
}

double oddsInTraining(const Scenario& scenario, const Labour& labour)
{
    constexpr std::int64_t longest = 5000;
    const std::size_t runs = scenario.hasMechanics() ? 100 : 1000;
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
    // A plan that is fitted to one guess at the cards can do worse against the real ones than no plan.
    constexpr std::size_t guessCount = 9;
    std::vector<ScenarioPtr> guesses;
    while (guesses.size() < (hidden.empty() ? 1 : guessCount))
        guesses.push_back(scenario.masking(hidden, side, guesses.size()));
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
    std::optional<GamePlan> plan = Practice(guesses, side, starts.front(), session, labour).run(starts);
    if (plan)
        takeOthersFrom(first, *plan);
    return plan;
}

// The other sides go first, against tactician, so that the party's player does not change whom it meets.
std::optional<GamePlan> practiseAll(const Scenario& scenario, std::vector<GamePlan> starts, Session session,
                                    const Labour& labour)
{
    std::vector<SideId> sides(scenario.sideIds().begin(), scenario.sideIds().end());
    std::erase(sides, scenario.party());
    sides.push_back(scenario.party());
    for (const SideId side : sides) {
        if (!practises(scenario, side))
            continue;
        const ScenarioPtr sparring = side != scenario.party() ? scenario.playedBy(AiProfile::Tactician) : nullptr;
        std::optional<GamePlan> plan = practise(sparring ? *sparring : scenario, side, starts, session, labour);
        if (!plan)
            return std::nullopt;
        starts.front() = std::move(*plan);
    }
    return starts.front();
}

} // namespace sandtable
