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
    /// These three are of those that were reached, and the last two of their first answers.
    std::size_t answers = 0;
    std::size_t moved = 0;
    int tiles = 0;
};

struct Method {
    std::string_view name;
    Breeder breeder;
    Score score = {};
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

Draft scattered(const DesignSpace& space, Dice& dice, int moved)
{
    Draft draft;
    for (int tried = 0; std::cmp_less(draft.size(), moved) && tried < 100 * moved; ++tried) {
        const auto knob = static_cast<std::size_t>(dice.below(static_cast<int>(space.knobs().size())));
        const std::vector<int>& places = *space.knobs()[knob].choices;
        space.set(draft, knob, places[static_cast<std::size_t>(dice.below(static_cast<int>(places.size())))]);
    }
    return draft;
}

// These two learn nothing, but their drafts are raced and confirmed as any others.

Draft allAtRandom(const DesignSpace& space, const Stock& /*stock*/, Dice& dice)
{
    return scattered(space, dice, static_cast<int>(space.knobs().size()));
}

Draft someAtRandom(const DesignSpace& space, const Stock& /*stock*/, Dice& dice)
{
    return scattered(space, dice, 1 + dice.below(static_cast<int>(space.knobs().size())));
}

int tilesMoved(const Scenario& before, const Scenario& after)
{
    const Grid& grid = before.grid();
    int tiles = 0;
    for (const UnitId unit : before.unitIds().first(before.source().units.size()))
        tiles += grid.distance(grid.cellAt(before.unit(unit).spec.at), grid.cellAt(after.unit(unit).spec.at));
    return tiles;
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
    const DesignAnswer& first = found.answers.empty() ? found.before : found.answers.front();
    const double odds = oddsOf(*first.scenario);
    const bool isReached = found.isReached() && std::abs(odds - target) <= tolerance;
    const int tiles = tilesMoved(scenario, *first.scenario);
    score.battles += found.battles;
    if (isReached)
        score = {score.reached + 1, score.battles, score.answers + found.answers.size(),
                 score.moved + first.size.changes, score.tiles + tiles};
    fmt::print("{:5.1f}% {:>7} {:7} {:5} {:5} {:7} {:7.1f}\n", 100 * odds, isReached ? "yes" : "NO",
               found.answers.size(), first.size.changes, tiles, found.battles, time.count());
    std::fflush(stdout);
    return found.battles;
}

void printCases(std::span<const Case> cases)
{
    fmt::print("Moving the foes alone, to 25 points from the present odds. The odds are of {} further battles.\n"
               "Each random search may play the battles that design took.\n"
               "{:18}  odds reached answers moved tiles battles seconds\n",
               judgingRuns, "");
    std::array<Method, 3> methods{
        {{"design", breed}, {"all at random", allAtRandom}, {"some at random", someAtRandom}}};
    for (const auto& [name, scenario] : cases) {
        const double now = oddsOf(*scenario);
        const double target = now > 0.5 ? now - shift : now + shift;
        fmt::print("{}, from {:.1f}% to {:.1f}%\n", name, 100 * now, 100 * target);
        DesignGoal goal{
            {.sides = {{std::string(foesSide)}}}, {criterionAround(Measure::Wins, target, tolerance)}, budget};
        for (Method& method : methods) {
            fmt::print("  {:16}", method.name);
            goal.breeder = method.breeder;
            const std::uint64_t battles = printSearch(*scenario, goal, target, method.score);
            goal.budget = &method == &methods.front() ? battles : goal.budget;
        }
    }
    for (const auto& [name, breeder, score] : methods) {
        const double reached = std::max(1, score.reached);
        fmt::print("{}: {} of {} reached, with {} answers, in {} battles; the first moves {:.1f} foes by {:.1f} tiles "
                   "in all\n",
                   name, score.reached, cases.size(), score.answers, score.battles,
                   static_cast<double>(score.moved) / reached, score.tiles / reached);
    }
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
