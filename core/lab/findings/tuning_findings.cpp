#include "core/lab/findings/caveats.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/findings/study_wording.h"
#include "core/lab/practice/practice.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Readout readoutOf(const Tuning& tuning)
{
    return {tuning.followed.measure, tuning.isRealTime};
}

Lineup followedLineup(const Tuning& tuning)
{
    const Lineup& own = tuning.lineup;
    return tuning.followed.player ? Lineup{tuning.followed.player, own.isRealTime, false, own.agentSides} : own;
}

std::string valuesText(const TuningPoint& point)
{
    return fmt::format("{}", fmt::join(point.values, ", "));
}

// "85%", "1.5 fallen", "60% flawless wins".
std::string targetText(const Tuning& tuning, double target)
{
    // In the order of the Measure enumerators.
    constexpr std::array<const char*, measureCount> endings{"", " flawless", " fallen", " health left",
                                                            "", "",          " draws"};
    return boundText(tuning.followed.measure, target, tuning.isRealTime) + endings[indexOf(tuning.followed.measure)];
}

std::string tuningTitle(const Tuning& tuning)
{
    const bool isReached = tuning.end == Tuning::End::Reached;
    if (tuning.goal.target)
        return fmt::format("{} {}, give or take {:g}", isReached ? "Reached" : "Did not reach",
                           targetText(tuning, *tuning.goal.target),
                           writtenScaleOf(tuning.followed.measure) * tuning.goal.tolerance);
    if (tuning.briefBefore.isMet())
        return "The brief is met already";
    return isReached ? "Tuned to the brief" : "Did not meet the brief";
}

// One row for each set of values, whatever it is called.
Table tunedTable(const Tuning& tuning)
{
    const std::optional<AiProfile> player = tuning.followed.player;
    Table table{{"", tuning.goal.dials.size() > 1 ? "Values" : "Value",
                 fmt::format("{}{}, on seed {}", titleOf(tuning.followed.measure),
                             player ? " as " + toText(AiSpec{*player}) : "", tuning.freshSeed),
                 "Battles"}};
    const auto add = [&](std::string label, const std::optional<TuningPoint>& point) {
        const auto isItsRow = [&](const std::vector<TableCell>& row) { return row[1].text == valuesText(*point); };
        if (point && std::ranges::none_of(table.rows, isItsRow))
            table.rows.push_back({{std::move(label)},
                                  {valuesText(*point)},
                                  {readoutOf(tuning).text(point->estimate)},
                                  {std::to_string(point->runs)}});
    };
    const bool isReached = tuning.end == Tuning::End::Reached;
    add(tuning.best.values == tuning.before.values && !isReached ? "Now, and nearest" : "Now", tuning.before);
    add(isReached ? "Tuned" : "Nearest", tuning.best);
    add("Nearest below", isReached ? std::nullopt : tuning.below);
    add("Nearest above", isReached ? std::nullopt : tuning.above);
    return table;
}

// Along the finest dial, since a coarser one has the same value at several points.
std::optional<Chart> tunedCurve(const Scenario& scenario, const Tuning& tuning, FieldNames names)
{
    const std::vector<Dial>& dials = tuning.goal.dials;
    const auto along = static_cast<std::size_t>(std::ranges::max_element(dials, {}, &Dial::steps) - dials.begin());
    const Criterion& followed = tuning.followed;
    const Lineup lineup = followedLineup(tuning);
    Chart chart = curveOver(scenario, dials[along], readoutOf(tuning));
    if (followed.player) {
        chart.valueTitle += ", as " + toText(AiSpec{*followed.player});
    }
    if (dials.size() > 1) {
        chart.placeTitle += ", with the others in step";
        if (std::ranges::count(tuning.tried, tuning.before.values, &TuningPoint::values) == 0)
            chart.present.reset();
    }
    if (tuning.goal.target)
        chart.target = writtenScaleOf(followed.measure) * *tuning.goal.target;
    if (const std::optional<Criterion> range =
            rangeFor(criteriaOf(scenario.spec().expected), followed.measure, lineup, lineup == tuning.lineup))
        chart.expected = bandOf(*range);
    for (const TuningPoint& point : tuning.tried) {
        if (!point.estimate)
            continue;
        Link link = battlesWith(scenario, followed.measure, tuning.assignmentsOf(point), names);
        link.player = followed.player;
        chart.places.push_back(point.values[along]);
        chart.series.front().data.push_back(readoutOf(tuning).datum(*point.estimate, link));
    }
    return chart.places.empty() ? std::nullopt : std::optional(chart);
}

Section tunedBrief(const Tuning& tuning)
{
    if (tuning.best.values == tuning.before.values)
        return briefSection(tuning.briefBefore);
    const bool isReached = tuning.end == Tuning::End::Reached;
    const std::array<AssessedColumn, 2> columns{
        {{"Now", tuning.briefBefore}, {isReached ? "Tuned" : "Nearest", tuning.briefAfter}}};
    return {.title = headlineOf(tuning.briefAfter) + " after the change",
            .table = briefTable(columns),
            .isWarning = tuning.briefAfter.isMissed()};
}

std::string verdictOnBrief(const Tuning& tuning, const std::string& best)
{
    if (tuning.end == Tuning::End::Reached)
        return best + " meets the brief on fresh seeds.";
    if (tuning.end == Tuning::End::HeldByOthers)
        return fmt::format("Nearer to the brief, {}. The nearest that keeps the others in range is {}.",
                           tuning.obstacle, best);
    return fmt::format("Nothing that was tried meets the brief. The nearest is {}, where {}.", best,
                       fmt::join(missesIn(tuning.briefAfter), "; "));
}

} // namespace

std::string verdictOf(const Scenario& scenario, const Tuning& tuning, FieldNames names)
{
    const std::string best = assignmentsText(scenario.source(), tuning.assignmentsOf(tuning.best), names);
    if (!tuning.goal.target)
        return verdictOnBrief(tuning, best);
    const auto figureOf = [&](const TuningPoint& point) {
        return point.estimate ? readoutOf(tuning).meanText(point.estimate) : "no decided battle";
    };
    const std::string target = targetText(tuning, *tuning.goal.target);
    switch (tuning.end) {
    case Tuning::End::Reached:
        break;
    case Tuning::End::OutOfRange:
        return fmt::format("Nothing in the range reaches {}. The nearest is {}, at {}.", target, best,
                           figureOf(tuning.best));
    case Tuning::End::JumpsOver:
        return fmt::format("One step jumps over {}: {} gives {}, and {} gives {}.", target,
                           valuesText(tuning.below.value()), figureOf(tuning.below.value()),
                           valuesText(tuning.above.value()), figureOf(tuning.above.value()));
    case Tuning::End::HeldByOthers:
        return fmt::format("At {}, {}. The nearest that keeps the others in range is {}, at {}.", target,
                           tuning.obstacle, best, figureOf(tuning.best));
    }
    return fmt::format("{} gives {} on fresh seeds.", best, readoutOf(tuning).text(tuning.best.estimate));
}

Findings findingsOf(const Scenario& scenario, const Tuning& tuning, FieldNames names)
{
    const bool isPractised = anyonePractises(scenario, tuning.lineup.player)
        || std::ranges::any_of(tuning.briefAfter.rulings, [](const Ruling& ruling) {
                                 return ruling.lineup.player && followsAPlan(*ruling.lineup.player);
                             });
    Findings findings{{tuningTitle(tuning),
                       verdictOf(scenario, tuning, names)
                           + playedText(tuning.lineup, tuning.best.estimate.value_or(Rate{}).isOfOneBattle)
                           + (isPractised ? ' ' + std::string(luckOfPracticeSentence()) : ""),
                       tunedCurve(scenario, tuning, names), tunedTable(tuning), tuning.end != Tuning::End::Reached}};
    if (!tuning.briefBefore.rulings.empty())
        findings.push_back(tunedBrief(tuning));
    addQuirk(findings, tuning.quirk, followedLineup(tuning), names);
    if (!tuning.impacts.empty())
        std::ranges::move(findingsOf(tuning.impacts, names), std::back_inserter(findings));
    return findings;
}

} // namespace sandtable
