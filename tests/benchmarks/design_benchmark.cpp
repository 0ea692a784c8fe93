#include "core/files/encounters/encounter_file.h"
#include "core/lab/design/design.h"
#include "tests/support/skirmishes.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

using namespace sandtable;

namespace {

constexpr std::uint64_t designRuns = 4000;
constexpr std::uint64_t budget = 200'000;
constexpr double shift = 0.25;
constexpr double tolerance = 0.03;
// A third seed, which neither the search nor its confirmation has used.
constexpr std::uint64_t judgingSeed = 99;
constexpr std::uint64_t judgingRuns = 8000;

struct Case {
    std::string name;
    ScenarioPtr scenario;
};

struct Score {
    int reached = 0;
    std::uint64_t battles = 0;
    std::size_t changes = 0;
    std::size_t answers = 0;
};

template <typename T>
T orThrow(Result<T> result)
{
    if (!result)
        throw std::runtime_error(toText(result.error()));
    return std::move(*result);
}

std::vector<Case> casesFrom(std::uint64_t firstSeed, bool withSamples)
{
    std::vector<Case> cases;
    for (const std::string name : {"ogre-bridge", "border-fort", "burning-shrine", "crypt-of-echoes", "dragons-hoard",
                                   "forest-ambush", "granary-raid", "hold-the-ford"}) {
        Diagnostics diagnostics;
        if (withSamples)
            cases.push_back({name, loadScenario(SANDTABLE_SAMPLES "/" + name + ".json", {}, diagnostics)});
    }
    for (std::uint64_t seed = firstSeed; cases.size() < 12; ++seed)
        cases.push_back(
            {fmt::format("skirmish {}", seed), test::withAis(test::generatedSkirmish(seed), "tactician", "tactician")});
    return cases;
}

// Some of the foes, from one to all, each put anywhere. It learns nothing, but is raced and confirmed as any other.
Draft atRandom(const DesignSpace& space, const Stock& /*stock*/, Dice& dice)
{
    const int pieces = static_cast<int>(space.knobs().size());
    Draft draft;
    for (const int moved = 1 + dice.below(pieces); std::cmp_less(draft.size(), moved);) {
        const auto knob = static_cast<std::size_t>(dice.below(pieces));
        const std::vector<int>& places = *space.knobs()[knob].choices;
        space.set(draft, knob, places[static_cast<std::size_t>(dice.below(static_cast<int>(places.size())))]);
    }
    return draft;
}

double oddsOf(const Scenario& scenario)
{
    return orThrow(measure(scenario, {.seed = judgingSeed, .runs = judgingRuns})).winRate(scenario.party()).rate;
}

// Returns the battles that it took.
std::uint64_t printSearch(const Scenario& scenario, const DesignGoal& goal, double target, Score& score)
{
    const auto start = std::chrono::steady_clock::now();
    const Design found = orThrow(design(scenario, goal, {.runs = designRuns}));
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    const double odds = found.answers.empty() ? 0 : oddsOf(*found.answers.front().scenario);
    const bool isReached = found.isReached() && std::abs(odds - target) <= tolerance;
    const std::size_t changes = isReached ? found.answers.front().size.changes : 0;
    const std::size_t answers = isReached ? found.answers.size() : 0;
    score = {score.reached + (isReached ? 1 : 0), score.battles + found.battles, score.changes + changes,
             score.answers + answers};
    fmt::print(" | {:5.1f}% {:4} {:7} {:5} {:7} {:5.0f}", 100 * odds, isReached ? "yes" : "NO", answers, changes,
               found.battles, time.count());
    return found.battles;
}

void printScore(std::string_view name, const Score& score)
{
    fmt::print("{}: {} reached, with {} answers in all, {:.1f} foes moved in the first, and {} battles\n", name,
               score.reached, score.answers, static_cast<double>(score.changes) / std::max(1, score.reached),
               score.battles);
}

void printCases(std::span<const Case> cases)
{
    fmt::print("Moving the foes alone, to 25 points from the present odds. The odds are of {} further battles.\n"
               "Random search has the battles that design took.\n"
               "{:17} {:>5} {:>6} | {:39} | random\n{:30} | {:39} |\n",
               judgingRuns, "", "now", "target", "design", "", "  odds hit  answers moved battles     s");
    std::array<Score, 2> scores;
    for (const auto& [name, scenario] : cases) {
        const double now = oddsOf(*scenario);
        const double target = now > 0.5 ? now - shift : now + shift;
        fmt::print("{:17} {:4.1f}% {:5.1f}%", name, 100 * now, 100 * target);
        DesignGoal goal{.freedoms = {.sides = {{std::string(foesSide)}}},
                        .criteria = {{.least = target - tolerance, .most = target + tolerance}},
                        .budget = budget};
        goal.budget = printSearch(*scenario, goal, target, scores[0]);
        goal.breeder = atRandom;
        printSearch(*scenario, goal, target, scores[1]);
        fmt::print("\n");
        std::fflush(stdout);
    }
    printScore("design", scores[0]);
    printScore("random", scores[1]);
}

} // namespace

/// With a seed, all twelve encounters are generated from it.
int main(int argc, char** argv)
{
    try {
        printCases(casesFrom(argc > 1 ? std::stoull(argv[1]) : 101, argc < 2));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
