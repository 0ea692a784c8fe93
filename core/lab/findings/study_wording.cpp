#include "core/lab/findings/study_wording.h"

#include "core/base/percent.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/losses.h"
#include "core/lab/findings/tally_text.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string playedText(const Lineup& lineup, bool hasOneBattle)
{
    return hasOneBattle ? fmt::format(" {} {}", lineupSentence(lineup), oneBattleSentence())
                        : ' ' + lineupSentence(lineup);
}

std::string playerText(const Lineup& lineup)
{
    return playerNameOf(lineup).value_or("its units' own") + agentsText(lineup);
}

Readout readoutOf(const Comparison& comparison)
{
    return {comparison.measure, comparison.tally.lineup.isRealTime};
}

std::string changeText(const Comparison& comparison)
{
    if (!comparison.change)
        return comparison.means[0] && comparison.means[1] ? "turns cannot be set against seconds"
                                                          : "none, where no battle was decided";
    if (comparison.isOfTwoBattles())
        return fmt::format("{:+.3g} (one battle against one)",
                           writtenScaleOf(comparison.measure) * comparison.change->rate);
    return comparison.isDetectable() ? readoutOf(comparison).differenceText(*comparison.change)
                                     : "no detectable effect";
}

Link battlesWith(const Scenario& scenario, Measure measure, const std::string& with)
{
    if (measure == Measure::Draws)
        return {"Draws " + with, OutcomeCount{}};
    if (measure == Measure::Fallen)
        return {"Falls " + with, FactCount{{{.topic = Topic::Toll, .detail = 1}}}};
    return {"Wins " + with, OutcomeCount{scenario.party()}};
}

Link battlesWith(const Scenario& scenario, Measure measure, const Assignments& assignments, FieldNames names)
{
    Link link = battlesWith(scenario, measure, "with " + assignmentsText(scenario.source(), assignments, names));
    link.assignments = assignments;
    return link;
}

Table outcomeTable(std::string first, Measure measure)
{
    Table table{{std::move(first), titleOf(measure) + " (95% interval)"}};
    for (const auto& [heading, own] : {std::pair("Party wins", std::optional(Measure::Wins)),
                                       {"Loses", std::nullopt},
                                       {"Draws", Measure::Draws},
                                       {"Length", Measure::Length}})
        if (own != measure)
            table.headings.emplace_back(heading);
    return table;
}

void addOutcomes(std::vector<TableCell>& row, const Scenario& scenario, const Tally& tally, Measure measure,
                 const Link& battles)
{
    const auto linkTo = [&](std::string_view start, const Figure& figure) {
        Link link = battles;
        link.title = std::string(start) + battles.title.substr(battles.title.find(' '));
        link.which = figure;
        return link;
    };
    const auto addMean = [&](Measure other, std::optional<Link> link) {
        if (other != measure)
            row.push_back(
                {Readout{other, scenario.isRealTime()}.meanText(estimateOf(scenario, tally, other)), std::move(link)});
    };
    const std::uint64_t losses = tally.runs - tally.wins[indexOf(scenario.party())] - tally.draws;
    const bool isCounted = measure == Measure::Wins || measure == Measure::Draws || measure == Measure::Fallen;
    row.push_back({Readout{measure, scenario.isRealTime()}.text(estimateOf(scenario, tally, measure)),
                   isCounted ? std::optional(battles) : std::nullopt});
    addMean(Measure::Wins, linkTo("Wins", OutcomeCount{scenario.party()}));
    row.push_back({percentText(wilsonRate(losses, tally.runs).rate), linkTo("Losses", anyLoss)});
    addMean(Measure::Draws, tally.draws > 0 ? std::optional(linkTo("Draws", OutcomeCount{})) : std::nullopt);
    addMean(Measure::Length, std::nullopt);
}

Chart curveOver(const Scenario& scenario, const Dial& dial, const Readout& readout)
{
    Chart chart = readout.chart(Chart::Kind::Curve);
    chart.placeTitle = pathWords(scenario.source(), dial.path);
    if (dial.current >= std::min(dial.from, dial.to) && dial.current <= std::max(dial.from, dial.to))
        chart.present = dial.current;
    return chart;
}

} // namespace sandtable
