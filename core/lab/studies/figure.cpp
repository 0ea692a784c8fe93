#include "core/lab/studies/figure.h"

#include "core/base/overloaded.h"
#include "core/lab/batches/batch_player.h"

namespace sandtable {

namespace {

// Plays one battle again to see where it first adds to the figure. A batch has no steps, and shares what its runs have
// in common.
std::size_t firstStepOf(const ScenarioPtr& scenario, const BatchOptions& options, std::uint64_t run, Figure figure,
                        const std::stop_token& stop)
{
    if (auto* facts = std::get_if<FactCount>(&figure))
        facts->among = Among::All;
    Tally tally = emptyTally(*scenario, true);
    Recorder recorder(tally.details.value());
    Timeline timeline(scenario, {options.seed, run});
    recorder.begin(timeline.head().world(), timeline.events());
    if (countOf(tally, figure) > 0)
        return 0;
    std::optional<std::size_t> entries;
    const auto submit = [&](const Command& command, const Origin& origin) {
        const std::size_t before = timeline.events().size();
        expectAccepted(timeline.submit(command, origin));
        recorder.note(timeline.head().world(), command, origin, timeline.events().subspan(before));
        if (!entries && countOf(tally, figure) > 0)
            entries = timeline.entries().size();
    };
    Controllers controllers(*scenario);
    SeatedAgents agents(options.agents, *scenario, controllers);
    agents.begin(timeline.head(), [&](const Command& command) { submit(command, {}); });
    // An agent is played to the end, which it waits to hear of.
    while (!timeline.head().isOver() && !(entries && agents.empty()) && !stop.stop_requested())
        playOneDecision(timeline.head(), controllers, submit);
    agents.finish(timeline.head());
    std::size_t step = timeline.lastStep();
    while (entries && step > 0 && timeline.entryAfter(step - 1) >= timeline.entries().data() + *entries)
        --step;
    return step;
}

} // namespace

std::uint64_t countOf(const Tally& tally, const Figure& figure)
{
    const Overloaded count{
        [&](const OutcomeCount& outcome) {
            return outcome.winner ? tally.wins[indexOf(*outcome.winner)] : tally.draws;
        },
        [&](const LengthCount& range) {
            const std::vector<std::uint64_t>& counts =
                range.isOfWins ? tally.details.value().winsByLength : tally.details.value().lossesByLength;
            std::uint64_t sum = 0;
            for (std::size_t length = range.shortest; length <= range.longest && length < counts.size(); ++length)
                sum += counts[length];
            return sum;
        },
        [&](const UnitCount& of) { return tally.details.value().of(of.unit, of.figure); },
        [&](const BehaviorCount& of) { return tally.details.value().of(of.side, of.behavior); },
        [&](const HeatCount& of) { return tally.details.value().of(of.kind, of.cell, of.side); },
        [&](const FactCount& of) {
            const Occurrences sum = tally.details.value().chronicle.value().of(of.facts);
            if (of.among == Among::All)
                return sum.times;
            return of.among == Among::Wins ? sum.wins : sum.battles - sum.wins;
        },
    };
    return std::visit(count, figure);
}

std::vector<FoundRun> findRuns(const Scenario& scenario, const BatchOptions& options, const Figure& figure,
                               std::size_t most, const std::stop_token& stop)
{
    std::vector<RunResult> result(1);
    BatchOptions one = options;
    one.withDetails = true;
    one.results = &result;
    BatchPlayer player(scenario, options.agents, WalkDistances::defaultBudgetBytes);
    std::vector<FoundRun> found;
    for (; one.firstRun - options.firstRun < options.runs && found.size() < most; ++one.firstRun) {
        const std::optional<Tally> tally = player.play(one, 0, 1, stop);
        if (!tally || tally->fault)
            break;
        if (const std::uint64_t added = countOf(*tally, figure); added > 0)
            found.push_back({result.front(), added});
        if (options.finished != nullptr)
            ++*options.finished;
    }
    if (std::holds_alternative<OutcomeCount>(figure) || std::holds_alternative<LengthCount>(figure))
        return found;
    // It owns nothing: the scenario outlives the timelines.
    const ScenarioPtr shared(ScenarioPtr(), &scenario);
    for (FoundRun& run : found)
        run.step = firstStepOf(shared, options, run.result.run, figure, stop);
    return found;
}

} // namespace sandtable
