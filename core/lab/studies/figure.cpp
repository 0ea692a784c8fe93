#include "core/lab/studies/figure.h"

#include "core/base/overloaded.h"
#include "core/lab/batches/batch_player.h"

namespace sandtable {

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
    BatchOptions detailed = options;
    detailed.withDetails = true;
    BatchPlayer player(scenario, detailed, WalkDistances::defaultBudgetBytes);
    std::vector<FoundRun> found;
    for (std::uint64_t run = 0; run < options.runs && found.size() < most; ++run) {
        const std::uint64_t before = countOf(player.tally(), figure);
        if (!player.play(options.firstRun + run, stop))
            break;
        if (const std::uint64_t added = countOf(player.tally(), figure) - before; added > 0)
            found.push_back({player.result(options.firstRun + run), added});
        if (options.finished != nullptr)
            ++*options.finished;
    }
    return found;
}

} // namespace sandtable
