#include "core/lab/findings/batch_findings.h"

#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/batches/recorder.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/contrasts.h"
#include "core/lab/findings/ending_findings.h"
#include "core/lab/findings/main_findings.h"
#include "core/lab/findings/tally_text.h"
#include "core/lab/findings/worth_findings.h"
#include "core/lab/studies/study.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

constexpr std::size_t mostColumns = 16;
constexpr std::size_t mostBars = 16;

std::string lengthText(const Scenario& scenario, std::size_t length)
{
    return scenario.isRealTime() ? fmt::format("{} s", length) : counted(static_cast<std::int64_t>(length), "turn");
}

Section notableSection(const Scenario& scenario, const Details& details)
{
    Table table{{"Battle", "Run", "What is special"}};
    const auto add = [&](const std::string& title, std::uint64_t run, std::string special) {
        const Link link{title, run};
        table.rows.push_back({{title, link}, {std::to_string(run), link}, {std::move(special)}});
    };
    if (const std::optional<std::uint64_t> run = details.typicalLoss())
        add("A typical loss", *run,
            lengthText(scenario, quantileOf(details.lossesByLength, 0.5).value()) + ", the median of the losses");
    if (details.closestWin)
        add("The closest win", details.closestWin->run,
            fmt::format("the party ends with {} health", -details.closestWin->mark));
    if (details.longest)
        add("The longest battle", details.longest->run,
            lengthText(scenario, static_cast<std::size_t>(details.longest->mark)));
    if (details.firstDraw)
        add("A draw", details.firstDraw->run, "the first one");
    return {.title = "Worth watching", .table = table};
}

Section lengthSection(const Scenario& scenario, const Tally& tally)
{
    const std::vector<std::uint64_t> decided = tally.details.value().decidedByLength();
    const auto at = [&](double share) { return quantileOf(decided, share).value_or(0); };
    if (tally.runs == tally.draws)
        return {"Length", "No battle was decided."};
    Chart chart{.kind = Chart::Kind::Columns,
                .placeTitle = scenario.isRealTime() ? "Seconds" : "Turns",
                .valueTitle = "Battles",
                .series = {{"Party wins", Hue::Party}, {"Party loses", Hue::Foes}}};
    // One freak battle must not squeeze all the rest into a column or two, so the last takes in the tail.
    const std::size_t end = at(0.995);
    const std::size_t width = (end - at(0)) / mostColumns + 1;
    for (std::size_t first = at(0); first <= end; first += width) {
        const bool isTail = first + width > end && at(1) >= first + width;
        const std::size_t last = isTail ? at(1) : first + width - 1;
        const std::string range = first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
        chart.labels.push_back(std::to_string(first) + (isTail ? "+" : ""));
        for (const bool isOfWins : {true, false}) {
            const Figure figure = LengthCount{isOfWins, first, last};
            chart.series[isOfWins ? 0 : 1].data.push_back(
                {static_cast<double>(countOf(tally, figure)),
                 {},
                 Link{fmt::format("{} in {} {}", isOfWins ? "Wins" : "Losses", range, asciiLower(chart.placeTitle)),
                      figure}});
        }
    }
    return {"Length",
            fmt::format("Half are decided within {}, and eight in ten take from {} to {}. The mean is {:.1f}.",
                        lengthText(scenario, at(0.5)), at(0.1), at(0.9), meanLengthOf(scenario, tally).value()),
            chart};
}

Link linkTo(const Scenario& scenario, UnitId unit, UnitFigure figure)
{
    // In the order of the UnitFigure enumerators.
    constexpr std::array deeds{"does damage",    "heals",       "overkills", "is hurt",
                               "is knocked out", "falls first", "acts",      "is idle"};
    return {fmt::format("Battles in which {} {}", scenario.label(unit), deeds[indexOf(figure)]),
            UnitCount{unit, figure}};
}

Section unitSection(const Scenario& scenario, const Tally& tally)
{
    using enum UnitFigure;
    const Details& details = tally.details.value();
    Table table{{"Unit", "Damage", "Overkill", "Healing", "Taken", "KO", "Falls first", "Idle"}};
    for (const UnitId unit : scenario.unitIds()) {
        std::vector<TableCell>& row =
            table.rows.emplace_back(1, TableCell{scenario.label(unit), linkTo(scenario, unit, KnockedOut)});
        for (const UnitFigure figure : {Damage, Overkill, Healing, DamageTaken, KnockedOut, FellFirst, IdleTurns}) {
            const std::uint64_t count = details.of(unit, figure);
            const double share = shareOf(count, figure == IdleTurns ? details.of(unit, Turns) : tally.runs);
            row.push_back({figure < KnockedOut ? fmt::format("{:.1f}", share) : percentText(share, 0),
                           count > 0 ? std::optional(linkTo(scenario, unit, figure)) : std::nullopt});
        }
    }

    std::vector<UnitId> ranked(scenario.unitIds().begin(), scenario.unitIds().end());
    std::ranges::sort(ranked, {}, [&](UnitId unit) { return std::pair(~details.of(unit, Damage), unit); });
    ranked.resize(std::min(ranked.size(), mostBars));
    Chart chart{.valueTitle = "Damage a battle", .series = {{"Party", Hue::Party}, {"Opponents", Hue::Foes}}};
    for (const UnitId unit : ranked) {
        chart.labels.push_back(scenario.label(unit));
        for (Series& series : chart.series)
            series.data.push_back(
                series.hue == hueOf(scenario, scenario.unit(unit).side)
                    ? Datum{shareOf(details.of(unit, Damage), tally.runs), {}, linkTo(scenario, unit, Damage)}
                    : Datum{});
    }
    return {"Units",
            fmt::format("Health is a mean for one battle, and damage leaves out overkill. Idle is the share of its {}.",
                        scenario.isRealTime() ? "seconds spent neither attacking nor cooling down"
                                              : "turns with no action"),
            chart, table};
}

Section behaviorSection(const Scenario& scenario, const Details& details)
{
    Table table{{"Behaviour"}};
    std::vector<std::uint64_t> totals;
    for (const SideId side : scenario.sideIds()) {
        table.headings.push_back(excerpt(scenario.sideName(side)));
        totals.push_back(0);
        for (const BehaviorInfo& info : allBehaviors())
            totals.back() += details.of(side, info.behavior);
    }
    for (const BehaviorInfo& info : allBehaviors()) {
        std::vector<TableCell> row{{std::string(info.label)}};
        for (const SideId side : scenario.sideIds()) {
            const std::uint64_t count = details.of(side, info.behavior);
            const Link link{fmt::format("Battles in which {} chose {}", excerpt(scenario.sideName(side)), info.label),
                            BehaviorCount{side, info.behavior}};
            row.push_back(count > 0 ? TableCell{percentText(shareOf(count, totals[indexOf(side)])), link}
                                    : TableCell{"-"});
        }
        if (std::ranges::any_of(row, [](const TableCell& cell) { return cell.link.has_value(); }))
            table.rows.push_back(row);
    }
    return {.title = "Behaviours", .note = "The share of each side's decisions.", .table = table};
}

} // namespace

Section outcomeSection(const Scenario& scenario, const Tally& tally, std::uint64_t seed)
{
    Chart chart{.valueTitle = "% of battles",
                .isPercentage = true,
                .series = {{"", Hue::Party}, {"", Hue::Foes}, {"", Hue::Neutral}}};
    Table table{{"Outcome", "Rate (95% interval)", "Battles"}};
    const auto add = [&](const std::string& label, Hue hue, std::optional<SideId> winner) {
        const Link link{label, OutcomeCount{winner}};
        const std::uint64_t count = countOf(tally, OutcomeCount{winner});
        chart.labels.push_back(label);
        for (Series& series : chart.series)
            series.data.push_back(series.hue == hue ? datumOf(tally.rateOf(count, tally.runs), link) : Datum{});
        table.rows.push_back({{label}, {toText(tally.rateOf(count, tally.runs))}, {std::to_string(count), link}});
    };
    for (const SideId side : scenario.sideIds())
        add("Won by " + excerpt(scenario.sideName(side)), hueOf(scenario, side), side);
    add("Drawn", Hue::Neutral, std::nullopt);
    for (const SideId side : scenario.playsKnockEarly() ? scenario.sideIds() : std::span<const SideId>()) {
        if (const std::uint64_t knocks = tally.knocks[indexOf(side)]; knocks > 0) {
            const Link link{"Battles with a knock", BehaviorCount{side, Behavior::KnockEarly}};
            table.rows.push_back({{excerpt(scenario.sideName(side)) + " knocked"},
                                  {toText(tally.knockRate(side))},
                                  {std::to_string(knocks), link}});
            table.rows.push_back({{"and then won"},
                                  {toText(tally.knockWinRate(side))},
                                  {std::to_string(tally.knockWins[indexOf(side)])}});
        }
    }
    const std::string warning = stalemateWarning(scenario, tally);
    std::string note = warning.empty() ? warning : warning + ". ";
    note += lineupSentence(tally.lineup);
    if (const std::string price = priceSentence(tally); !price.empty())
        note += ' ' + price;
    if (tally.areAllAlike())
        note += fmt::format(" {}", oneBattleSentence());
    return {fmt::format("{} on seed {}", counted(static_cast<std::int64_t>(tally.runs), "battle"), seed), note, chart,
            table, !warning.empty()};
}

Findings detailSections(const Scenario& scenario, const Tally& tally)
{
    const Details& details = tally.details.value();
    Findings sections;
    const auto add = [&](std::optional<Section> section) {
        if (section)
            sections.push_back(std::move(*section));
    };
    if (details.chronicle && tally.runs > 0) {
        add(endingSection(scenario, tally));
        for (const auto sectionOf : {stallSection, fellingSection, healthSection, contrastSection, detectionSection})
            add(sectionOf(scenario, tally));
        std::ranges::for_each(worthSections(scenario, tally), add);
        add(unusedSection(scenario, tally));
    }
    add(notableSection(scenario, details));
    add(lengthSection(scenario, tally));
    add(unitSection(scenario, tally));
    add(behaviorSection(scenario, details));
    return sections;
}

Findings countedFindings(const Scenario& scenario, const Tally& tally, std::uint64_t seed)
{
    Findings findings = mainFindings(scenario, tally);
    findings.push_back(outcomeSection(scenario, tally, seed));
    std::ranges::move(detailSections(scenario, tally), std::back_inserter(findings));
    return findings;
}

std::string stalemateWarning(const Scenario& scenario, const Tally& tally)
{
    if (tally.stalemates == 0)
        return {};
    std::string text = fmt::format("{} of {} battles reached the {} limit, and count as draws, not losses",
                                   tally.stalemates, tally.runs, scenario.isRealTime() ? "time" : "turn");
    if (const std::optional<Stall>& stall = tally.firstStall)
        text += fmt::format(". The first is run {}. {}", stall->run, stall->why.substr(0, stall->why.rfind('.')));
    return text;
}

std::string_view titleOf(Heat kind)
{
    // In the order of the Heat enumerators.
    constexpr std::array<std::string_view, 3> titles{"Where units fall", "Where units are hit", "Where units stand"};
    return titles[indexOf(kind)];
}

std::vector<std::uint64_t> heatCounts(const Details& details, Heat kind, std::optional<SideId> side)
{
    std::vector<std::uint64_t> counts(details.heat[indexOf(kind)].size());
    for (std::size_t cell = 0; cell < counts.size(); ++cell)
        counts[cell] = details.of(kind, static_cast<Cell>(cell), side);
    return counts;
}

double heatLevel(std::uint64_t count, std::uint64_t most)
{
    return std::sqrt(shareOf(count, most));
}

std::vector<double> heatLevels(const Details& details, Heat kind, std::optional<SideId> side)
{
    const std::vector<std::uint64_t> counts = heatCounts(details, kind, side);
    const std::uint64_t most = std::ranges::max(counts);
    return collected(counts, [&](std::uint64_t count) { return heatLevel(count, most); });
}

Link linkTo(const Scenario& scenario, Heat kind, Tile tile, std::optional<SideId> side)
{
    constexpr std::array deeds{"falls", "is hit", "stands"};
    return {fmt::format("Battles in which a unit{} {} on {}", side ? " of " + excerpt(scenario.sideName(*side)) : "",
                        deeds[indexOf(kind)], toText(tile)),
            HeatCount{kind, scenario.grid().cellAt(tile), side}};
}

std::string describe(const Scenario& scenario, const RunResult& result)
{
    const std::optional<SideId> winner = result.outcome.winner;
    return fmt::format("{} in {}{}", winner ? "Won by " + excerpt(scenario.sideName(*winner)) : "Drawn",
                       lengthText(scenario, lengthOf(scenario, result.turns, result.ticks)),
                       winner == scenario.party() ? fmt::format(", with {} health left", result.partyHealth) : "");
}

} // namespace sandtable
