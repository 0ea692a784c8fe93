// How well the AI profiles play against each other, and what a turn of each costs.
#include "core/files/encounters/encounter_file.h"
#include "tests/support/skirmishes.h"

#include <fmt/format.h>

#include <cstdio>
#include <ctime>

namespace {

using namespace sandtable;
using namespace sandtable::test;

constexpr std::uint64_t runs = 200;

std::vector<Encounter> encounters(std::uint64_t firstSeed)
{
    std::vector<Encounter> all;
    for (const char* name : {"yard-2v2", "hall-4v4", "field-8v8"}) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario = loadScenario(fmt::format("{}/{}.json", SANDTABLE_BATTLES, name), {}, diagnostics);
        if (!scenario)
            throw std::runtime_error(toText(diagnostics.front()));
        all.push_back(scenario->source());
    }
    for (std::uint64_t seed = firstSeed; seed < firstSeed + 20; ++seed)
        all.push_back(generatedSkirmish(seed));
    return all;
}

double nanosecondsPerTurn(std::span<const Encounter> all, std::string_view ai)
{
    std::clock_t spent = 0;
    double turns = 0;
    for (const Encounter& encounter : all) {
        const ScenarioPtr scenario = withAis(encounter, ai, ai);
        const std::clock_t start = std::clock();
        const Tally tally = runBatch(*scenario, {.runs = 3 * runs, .threads = 1});
        spent += std::clock() - start;
        turns +=
            static_cast<double>(tally.turnsInDecided) + static_cast<double>(tally.draws) * scenario->rules().turnLimit;
    }
    return 1e9 * static_cast<double>(spent) / CLOCKS_PER_SEC / turns;
}

void printTurnsWithTraits()
{
    fmt::print("\nWith traits\n");
    for (const char* name : {"drakes-den", "fuel-depot", "two-fords", "heron-marsh", "signal-house", "trolls-stair"}) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario = loadScenario(fmt::format("{}/{}.json", SANDTABLE_SAMPLES, name), {}, diagnostics);
        if (!scenario)
            throw std::runtime_error(toText(diagnostics.front()));
        const std::clock_t start = std::clock();
        const Tally tally = runBatch(*scenario, {.runs = runs, .threads = 1});
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        fmt::print("{:<12} {:5.0f} us a turn, {:5.1f} ms a battle\n", name,
                   1e6 * seconds / static_cast<double>(tally.turnsInDecided), 1e3 * seconds / runs);
    }
}

void printTables(std::uint64_t firstSeed)
{
    const std::vector<Encounter> all = encounters(firstSeed);
    fmt::print("The 3 reference battles and skirmishes {} to {}, each played {} times from each side\n\n", firstSeed,
               firstSeed + 19, runs);
    for (const auto& [one, other] :
         {std::pair("tactician", "classic"), std::pair("careless", "classic"), std::pair("tactician", "tactician")}) {
        const MatchRecord record = matchUp(all, one, other, runs);
        fmt::print("{:<10} against {:<10} wins {:5.1f}%, draws {:4.2f}%\n", one, other, record.winPercent(),
                   record.drawPercent());
    }
    const double classic = nanosecondsPerTurn(all, "classic");
    const double tactician = nanosecondsPerTurn(all, "tactician");
    fmt::print("\nA turn takes classic {:.0f} ns and tactician {:.0f} ns: {:.1f}x\n", classic, tactician,
               tactician / classic);
    printTurnsWithTraits();
}

} // namespace

/// An argument gives the first seed, to try other skirmishes.
int main(int argc, char** argv)
{
    try {
        printTables(argc > 1 ? std::stoull(argv[1]) : 1);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
