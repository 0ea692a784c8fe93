#include "core/lab/studies/study.h"

#include "core/lab/batches/batch_player.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

// Keeps the memory that a list of runs takes the same for any number of them.
constexpr std::uint64_t runsAtATime = 1 << 16;

Result<void> playInto(Tally& total, const Scenario& scenario, BatchOptions options, const std::stop_token& stop,
                      const RunSink& sink)
{
    Batches batches(scenario);
    std::vector<RunResult> results;
    options.results = sink ? &results : nullptr;
    for (const std::uint64_t end = options.firstRun + options.runs; options.firstRun < end;
         options.firstRun += options.runs) {
        options.runs = sink ? std::min(runsAtATime, end - options.firstRun) : end - options.firstRun;
        total.add(batches.run(options, stop));
        if (stop.stop_requested())
            return failure("it was cancelled");
        if (total.fault) {
            total.fault->second.message += fmt::format(" (in run {})", total.fault->first);
            return tl::make_unexpected(total.fault->second);
        }
        if (sink)
            sink(results);
    }
    return {};
}

bool isReadyFor(const Study& study, const Scenario& scenario)
{
    return (!study.player || scenario.player() == study.player) && (scenario.hasPractised() || !hasPlanners(scenario));
}

template <typename Work>
Result<Tally> onceReady(const Study& study, const Scenario& scenario, const Work& work)
{
    if (isReadyFor(study, scenario))
        return work(scenario);
    return study.ready(scenario).and_then([&](const ScenarioPtr& played) { return work(*played); });
}

Result<Tally> playToPrecision(const Scenario& scenario, const Study& study, double margin, const RunSink& sink)
{
    constexpr std::uint64_t firstRuns = 200;
    BatchOptions options = study.options();
    options.withDetails = true;
    Tally total = emptyTally(scenario, true);
    for (std::uint64_t goal = firstRuns; total.runs < study.runs;) {
        options.firstRun = total.runs;
        options.runs = std::min(goal, study.runs) - total.runs;
        if (study.progress != nullptr)
            study.progress->total += options.runs;
        if (const Result<void> played = playInto(total, scenario, options, study.stop, sink); !played)
            return tl::make_unexpected(played.error());
        const Rate rate = total.winRate(scenario.party());
        const double excess = (rate.high - rate.low) / 2 / margin;
        if (excess <= 1)
            break;
        // An interval narrows with the root of the runs, but faster near 0% and 100%, so the steps are kept short.
        goal = static_cast<std::uint64_t>(
            std::ceil(static_cast<double>(total.runs) * std::clamp(excess * excess, 1.02, 4.0)));
    }
    return total;
}

} // namespace

Result<ScenarioPtr> Study::ready(const Scenario& scenario) const
{
    if (isReadyFor(*this, scenario))
        return std::make_shared<const Scenario>(scenario);
    return coach->ready(scenario, player, labour());
}

Result<ScenarioPtr> Study::ready(const ScenarioPtr& scenario) const
{
    return isReadyFor(*this, *scenario) ? scenario : ready(*scenario);
}

BatchOptions Study::options() const
{
    const auto start = [this](std::uint64_t number) {
        return runs / shard.count * number + std::min(number, runs % shard.count);
    };
    return {.seed = seed,
            .firstRun = start(shard.number - 1),
            .runs = start(shard.number) - start(shard.number - 1),
            .threads = threads,
            .finished = progress != nullptr ? &progress->done : nullptr,
            .agents = agents};
}

void Study::expect(std::size_t batches) const
{
    if (progress != nullptr)
        progress->total += batches * options().runs;
}

Result<Tally> measure(const Scenario& scenario, const Study& study, Depth depth, const RunSink& sink)
{
    BatchOptions options = study.options();
    options.withDetails = depth == Depth::Details;
    return onceReady(study, scenario, [&](const Scenario& played) {
        Tally total = emptyTally(played, options.withDetails, study.agents);
        return playInto(total, played, options, study.stop, sink).map([&] { return total; });
    });
}

Result<Tally> measureToPrecision(const Scenario& scenario, const Study& study, double margin, const RunSink& sink)
{
    return onceReady(study, scenario,
                     [&](const Scenario& played) { return playToPrecision(played, study, margin, sink); });
}

bool hasPlanners(const Scenario& scenario)
{
    return scenario.has(AiProfile::Practised) || scenario.has(AiProfile::Expert);
}

std::optional<double> meanLengthOf(const Scenario& scenario, const Tally& tally)
{
    return scenario.isRealTime() ? tally.meanSecondsDecided() : tally.meanTurnsDecided();
}

} // namespace sandtable
