// Battles per CPU-second on one thread, beside a simulator that can do nothing else (yardstick.cpp).
#include "core/battle/real_time_clock.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/batches/batch.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <stdexcept>

namespace {

using namespace sandtable;

struct Workload {
    std::string_view name;
    /// Enough that the yardstick's start-up does not count.
    std::uint64_t runs;
};

constexpr std::array workloads{Workload{"yard-2v2", 150'000}, Workload{"hall-4v4", 40'000},
                               Workload{"field-8v8", 5000}};
constexpr int rounds = 5;

struct Timing {
    double speed = 0;
    Tally tally;
};

Timing timeBatch(const std::string& path, std::uint64_t runs, const std::vector<std::string>& overrides = {})
{
    // Like the yardstick's, this figure includes reading the file and building tables.
    const std::clock_t start = std::clock();
    Diagnostics diagnostics;
    const ScenarioPtr scenario = loadScenario(path, overrides, diagnostics);
    if (!scenario)
        throw std::runtime_error(toText(diagnostics.front()));
    const Tally tally = runBatch(*scenario, {.runs = runs, .threads = 1, .withDetails = true});
    return {static_cast<double>(tally.runs) * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start), tally};
}

double yardstickSpeed(const std::string& path, std::uint64_t runs)
{
    QProcess process;
    process.start(SANDTABLE_YARDSTICK, {QString::fromStdString(path), QString::number(runs)});
    process.waitForFinished(-1);
    const double speed = QJsonDocument::fromJson(process.readAllStandardOutput())["battlesPerCpuSecond"].toDouble();
    if (speed <= 0)
        throw std::runtime_error("the yardstick gave no figure for " + path);
    return speed;
}

void printTable()
{
    fmt::print("Battles per CPU-second on one thread with the full statistics on, best of {}\n\n", rounds);
    fmt::print("{:<12}{:>12}{:>12}{:>8}\n", "Encounter", "Sandtable", "Yardstick", "Ratio");
    for (const auto& [name, runs] : workloads) {
        const std::string path = fmt::format("{}/{}.json", SANDTABLE_BATTLES, name);
        double ours = 0;
        double theirs = 0;
        // Taking turns gives both the same share of whatever else the machine is doing.
        for (int round = 0; round < rounds; ++round) {
            ours = std::max(ours, timeBatch(path, runs).speed);
            theirs = std::max(theirs, yardstickSpeed(path, runs));
        }
        fmt::print("{:<12}{:>12.0f}{:>12.0f}{:>7.2f}x\n", name, ours, theirs, ours / theirs);
    }
}

void printFormulaCost()
{
    const std::string hit = "rules.formulas.hitChance=" + defaultFormula({}, FormulaKind::HitChance);
    const std::string damage = "rules.formulas.damage=" + defaultFormula({}, FormulaKind::Damage);
    fmt::print("\nThe default rules typed as formulas, as a share of the default speed\n\n");
    fmt::print("{:<12}{:>12}{:>16}{:>14}\n", "Encounter", "As typed", "Reading wounds", "Same battles");
    for (const auto& [name, runs] : workloads) {
        const std::string path = fmt::format("{}/{}.json", SANDTABLE_BATTLES, name);
        const std::array<std::vector<std::string>, 3> ways{{{}, {hit, damage}, {hit, damage + " + 0 * target.wounds"}}};
        std::array<Timing, 3> best;
        for (int round = 0; round < rounds; ++round)
            for (std::size_t way = 0; way < ways.size(); ++way)
                if (Timing now = timeBatch(path, runs / 2, ways[way]); now.speed > best[way].speed)
                    best[way] = std::move(now);
        fmt::print("{:<12}{:>11.2f}x{:>15.2f}x{:>14}\n", name, best[1].speed / best[0].speed,
                   best[2].speed / best[0].speed,
                   best[0].tally == best[1].tally && best[0].tally == best[2].tally ? "yes" : "NO");
    }
}

void printRealTimeSpeed()
{
    Diagnostics diagnostics;
    const ScenarioPtr scenario = loadScenario(SANDTABLE_SAMPLES "/five-guards.json", {}, diagnostics);
    if (!scenario)
        throw std::runtime_error(toText(diagnostics.front()));
    double best = 0;
    for (int round = 0; round < rounds; ++round) {
        const std::clock_t start = std::clock();
        const Tally tally = runBatch(*scenario, {.runs = 2000, .threads = 1});
        const double spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        best = std::max(best, realtime::secondsOf(static_cast<Tick>(tally.ticksInDecided)) / spent);
    }
    fmt::print("\nfive-guards simulates {:.0f}x faster than real time on one thread\n", best);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        printTable();
        printFormulaCost();
        printRealTimeSpeed();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
