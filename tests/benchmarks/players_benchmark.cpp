// How much practised and expert win back of what tactician loses, what that costs, and how often battles stall.
#include "core/files/encounters/encounter_file.h"
#include "core/lab/practice/coach.h"
#include "core/lab/studies/comparison.h"
#include "core/lab/studies/sweep.h"
#include "tests/support/missions.h"
#include "tests/support/skirmishes.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <ctime>

namespace {

using namespace sandtable;
using namespace sandtable::test;

struct Case {
    std::string name;
    Encounter encounter;
};

double cpuSeconds()
{
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

Case sample(const std::string& name, const std::vector<std::string>& overrides = {})
{
    Diagnostics diagnostics;
    const ScenarioPtr scenario =
        loadScenario(fmt::format("{}/{}.json", SANDTABLE_SAMPLES, name), overrides, diagnostics);
    if (!scenario)
        throw std::runtime_error(toText(diagnostics.front()));
    return {overrides.empty() ? name : name + ", real time", scenario->source()};
}

// With traits a battle costs some hundred times as much.
std::uint64_t runsFor(const Scenario& scenario, std::uint64_t plain)
{
    return scenario.hasMechanics() ? plain / 5 : plain;
}

double oddsOf(const Scenario& scenario, std::uint64_t runs, std::uint64_t seed = 1)
{
    return runBatch(scenario, {.seed = seed, .runs = runs}).winRate(scenario.party()).rate;
}

// Scales the opponents' health, and their damage by the root of that, until tactician wins about 30%.
ScenarioPtr hardened(const Encounter& encounter)
{
    const ScenarioPtr given = Scenario::compile(encounter).value();
    ScenarioPtr scenario;
    double low = 0.25;
    double high = 4;
    for (int halving = 0; halving < 10; ++halving) {
        const double scale = std::sqrt(low * high);
        Encounter changed = encounter;
        for (const UnitId foe : given->rivalsOf(given->party())) {
            const UnitSpec& spec = given->unit(foe).spec;
            if (given->unit(foe).summonedBy || spec.isProp)
                continue;
            FieldValues& values = changed.units[indexOf(foe)].settings.values;
            values["stats.health"] = std::max<std::int64_t>(spec.wounds + 1, std::lround(spec.stats.health * scale));
            values["weapon.multiplier"] = spec.weapon.multiplier * std::sqrt(scale);
        }
        scenario = Scenario::compile(changed).value()->playedBy(AiProfile::Tactician);
        const double odds = oddsOf(*scenario, runsFor(*scenario, 400), 2);
        if (std::abs(odds - 0.3) < 0.07)
            break;
        (odds > 0.3 ? low : high) = scale;
    }
    return scenario;
}

// Three skirmishes and three missions, in turns.
std::vector<Case> generatedTrials(std::uint64_t firstSeed)
{
    std::vector<Case> trials;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + 3; ++seed)
        trials.push_back(
            {fmt::format("skirmish {}", seed), withAis(generatedSkirmish(seed), "tactician", "tactician")->source()});
    for (std::uint64_t seed = firstSeed + 3; trials.size() < 6; ++seed)
        if (const Encounter mission = generatedMission(seed);
            resolve(mission).rules.clock == ClockKind::Turns && !mission.catalogs[indexOf(Catalog::Objectives)].empty())
            trials.push_back({fmt::format("mission {}", seed), mission});
    return trials;
}

std::vector<Case> plainTrials(std::uint64_t firstSeed)
{
    std::vector<Case> trials;
    for (const char* name : {"border-fort", "burning-shrine", "crypt-of-echoes", "dragons-hoard", "forest-ambush",
                             "granary-raid", "hold-the-ford", "ogre-bridge"})
        trials.push_back(sample(name));
    std::ranges::move(generatedTrials(firstSeed), std::back_inserter(trials));
    return trials;
}

// The last opponent is face down, and for odd seeds so is the second, which shoots.
std::vector<Case> trialsWithCards(std::uint64_t firstSeed)
{
    std::vector<Case> trials;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + 8; ++seed) {
        Encounter skirmish = withAis(generatedSkirmish(seed), "tactician", "tactician")->source();
        skirmish.units.back().settings.values["faceDown"] = true;
        if (seed % 2 == 1)
            skirmish.units[skirmish.units.size() / 2 + 1].settings.values["faceDown"] = true;
        trials.push_back({fmt::format("skirmish {}, with cards", seed), skirmish});
    }
    return trials;
}

void printLadder(std::span<const Case> trials)
{
    constexpr std::uint64_t expertRuns = 40;
    fmt::print("{:<26} {:>9} {:>9} {:>8} {:>7} {:>7}\n", "", "tactician", "practised", "cost", "expert", "cost");
    std::array<double, 2> wonBack{};
    int count = 0;
    for (const auto& [name, encounter] : trials) {
        const ScenarioPtr plain = hardened(encounter);
        const std::uint64_t runs = runsFor(*plain, plain->isRealTime() ? 2000 : 5000);
        double start = cpuSeconds();
        const auto lap = [&] { return cpuSeconds() - std::exchange(start, cpuSeconds()); };
        const double usual = oddsOf(*plain, runs);
        const double battle = lap() / static_cast<double>(runs);
        if (usual < 0.15 || usual > 0.5) {
            fmt::print("{:<26} {:8.1f}%, so it is left out\n", name, 100 * usual);
            continue;
        }
        const ScenarioPtr practised = Coach().ready(*plain, AiProfile::Practised).value();
        const double practice = lap() / battle;
        const double planned = oddsOf(*practised, runs);
        lap();
        const std::uint64_t few = plain->hasMechanics() ? expertRuns / 4 : expertRuns;
        const double best = plain->isRealTime() ? planned : oddsOf(*practised->playedBy(AiProfile::Expert), few);
        fmt::print("{:<26} {:8.1f}% {:8.1f}% {:7.0f}x {:6.1f}% {:6.0f}x\n", name, 100 * usual, 100 * planned, practice,
                   100 * best, lap() / static_cast<double>(few) / battle);
        std::fflush(stdout);
        wonBack[0] += (planned - usual) / (1 - usual);
        wonBack[1] += (best - usual) / (1 - usual);
        ++count;
    }
    fmt::print("Of tactician's losses on these {}, practised wins back {:.1f}% and expert {:.1f}%\n\n", count,
               100 * wonBack[0] / count, 100 * wonBack[1] / count);
}

// A way to learn how far a hero's extra step moves the odds, from -1 to 1.
struct Method {
    std::string_view name;
    double (*changeBy)(const Scenario& scenario, const Dial& movement, const Study& study);
};

ScenarioPtr swifter(const Scenario& scenario, const Dial& movement)
{
    return varied(scenario, {movement.assign(movement.current + 1)}).value();
}

double changeInAComparison(const Scenario& scenario, const Dial& movement, const Study& study)
{
    return compare(scenario, *swifter(scenario, movement), study).value().difference.rate;
}

// The last step, of a sweep from a step less to a step more.
double changeInASweep(const Scenario& scenario, const Dial& movement, const Study& study)
{
    const Dial around{movement.path, std::max(0.0, movement.current - 1), movement.current + 1, 1};
    const std::vector<Tally> tallies = runSweep(scenario, {around}, study).value().tallies;
    return tallies.back().winRate(scenario.party()).rate - tallies[tallies.size() - 2].winRate(scenario.party()).rate;
}

// From a step less to a step more.
double changeInSensitivity(const Scenario& scenario, const Dial& movement, const Study& study)
{
    return rankInfluences(scenario, std::array{movement.path}, study).value().front().comparison.difference.rate;
}

double changeBetweenBatches(const Scenario& scenario, const Dial& movement, const Study& study)
{
    const auto alone = [&](const Scenario& one) { return oddsOf(*study.ready(one).value(), study.runs); };
    return alone(*swifter(scenario, movement)) - alone(scenario);
}

void printMovement(std::span<const Case> trials, const Method& way)
{
    const Study study{.runs = 1500, .player = AiProfile::Practised};
    std::vector<double> changes;
    for (const auto& [name, encounter] : trials) {
        const ScenarioPtr scenario = hardened(encounter);
        fmt::print("{:<18} {:5.1f}%:", name, 100 * oddsOf(*study.ready(scenario).value(), study.runs));
        for (const UnitId unit : scenario->unitIds()) {
            if (scenario->unit(unit).side != scenario->party())
                continue;
            const Dial movement =
                dialFor(scenario->source(), fmt::format("units[{}].stats.movement", indexOf(unit))).value();
            fmt::print(" {:+5.1f}", changes.emplace_back(100 * way.changeBy(*scenario, movement, study)));
        }
        fmt::print("\n");
        std::fflush(stdout);
    }
    fmt::print("By {}, more movement lowers practised's odds by over 5 points for {} of {} heroes, and raises them so "
               "for {}\n\n",
               way.name, std::ranges::count_if(changes, [](double change) { return change < -5; }), changes.size(),
               std::ranges::count_if(changes, [](double change) { return change > 5; }));
}

void printStalls(std::uint64_t firstSeed)
{
    constexpr std::uint64_t count = 3000;
    int draws = 0;
    std::vector<std::uint64_t> needless;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
        const Timeline played = playBattle(Scenario::compile(generatedMission(seed)).value(), {});
        draws += played.head().state().outcome.value().winner ? 0 : 1;
        if (stalledNeedlessly(played.head()))
            needless.push_back(seed);
    }
    fmt::print("Of {} missions {} are drawn, and {} of those stall where somebody could walk up and strike: {}\n\n",
               count, draws, needless.size(), fmt::join(needless, " "));
}

} // namespace

/// The arguments are one part to run, the first seed of the generated encounters, and one way to measure movement.
int main(int argc, char** argv)
{
    try {
        const auto wants = [&](std::string_view part) { return argc < 2 || argv[1] == part; };
        const std::uint64_t seed = argc > 2 ? std::stoull(argv[2]) : 101;
        std::vector<Case> trials = plainTrials(seed);
        for (const Method& way : {Method{"compare", changeInAComparison}, Method{"sweep", changeInASweep},
                                  Method{"sensitivity", changeInSensitivity}, Method{"batch", changeBetweenBatches}}) {
            if (argc > 3 && argv[3] != way.name)
                continue;
            if (wants("movement"))
                printMovement(trials, way);
            if (argc > 2 && wants("generated-movement"))
                printMovement(generatedTrials(seed), way);
        }
        for (const char* name : {"ogre-bridge", "hold-the-ford"})
            trials.push_back(sample(name, {"rules.clock=realTime"}));
        if (wants("ladder"))
            printLadder(trials);
        if (wants("cards"))
            printLadder(trialsWithCards(seed));
        if (wants("traits"))
            printLadder(std::array{sample("drakes-den"), sample("fuel-depot")});
        if (wants("stalls"))
            printStalls(seed);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
