#include "core/lab/findings/study_findings.h"

#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/study_wording.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::size_t mostRankedBars = 12;

std::string differenceTitle(const Comparison& comparison)
{
    const Readout readout = readoutOf(comparison);
    const std::string start =
        readout.measure == Measure::Wins ? "Difference: " : "Difference in " + readout.noun() + ": ";
    const std::optional<Rate>& change = comparison.change;
    if (!change || (comparison.isOfTwoBattles() && change->low != change->high))
        return start + changeText(comparison);
    return start + readout.differenceText(*change)
        + (comparison.isDetectable() ? ' ' + readout.unitOfChange() : ", no detectable effect");
}

Section comparedSection(const Comparison& comparison, const std::array<Mission, 2>& missions)
{
    const Measure measure = comparison.measure;
    const bool isByWins = measure == Measure::Wins;
    Chart chart = readoutOf(comparison).chart(Chart::Kind::Bars);
    Table table{
        {"Encounter", titleOf(measure) + " (95% interval)", isByWins ? "Won only here" : "Party wins", "Player"}};
    for (const std::size_t side : {0U, 1U}) {
        const auto& [name, scenario] = missions[side];
        const auto [lineup, wins, wonOnlyHere] = side == 0
            ? std::tuple(comparison.firstLineup, comparison.first, comparison.wonOnlyInFirst)
            : std::tuple(comparison.tally.lineup, comparison.second, comparison.wonOnlyInSecond);
        const Readout readout{measure, lineup.isRealTime};
        const std::optional<Rate>& mean = comparison.means[side];
        Link battles = battlesWith(*scenario, measure, "in " + name);
        battles.isOfTheFirst = side == 0;
        battles.played = comparison.played[side];
        chart.labels.push_back(name);
        chart.series.front().data.push_back(mean ? readout.datum(*mean, battles) : Datum{});
        table.rows.push_back({{name},
                              {readout.text(mean), battles},
                              {isByWins ? std::to_string(wonOnlyHere) : percentText(wins.rate)},
                              {playerText(lineup)}});
    }
    if (const std::optional<Criterion> range =
            rangeFor(criteriaOf(missions[1].scenario->spec().expected), measure, comparison.tally.lineup))
        chart.expected = bandOf(*range);
    std::string note = fmt::format("The second less the first, over the same {} seeds{}.", comparison.runs,
                                   comparison.isOfTwoBattles() ? "" : ", with its paired 95% interval");
    if (comparison.first.isOfOneBattle || comparison.second.isOfOneBattle)
        note += fmt::format(" {}", oneBattleSentence());
    return {differenceTitle(comparison), note, comparison.change ? std::optional(chart) : std::nullopt, table};
}

Section partingSection(const Comparison& comparison, const std::array<Mission, 2>& missions, std::uint64_t run,
                       const std::optional<Divergence>& divergence)
{
    Section section{fmt::format("Run {}", run), "The two battles are the same to the end."};
    if (!divergence)
        return section;
    section.note = fmt::format("The two battles part after {}.",
                               counted(static_cast<std::int64_t>(divergence->sharedEvents), "event"));
    Table& events = section.table.emplace(Table{{"Encounter", "Step", "Event"}});
    for (const std::size_t side : {0U, 1U}) {
        Link parting{missions[side].name, run, divergence->steps[side], {}, side == 0};
        parting.played = comparison.played[side];
        events.rows.push_back(
            {{missions[side].name, parting}, {std::to_string(divergence->steps[side])}, {divergence->events[side]}});
    }
    return section;
}

// With a series for a rise and one for a fall, in that order.
Chart influenceChart(const Readout& readout)
{
    Chart chart{.valueTitle = fmt::format("Change in {}, in {}", readout.noun(), readout.unitOfChange()),
                .series = {{"More helps the party", Hue::Party}, {"More hurts it", Hue::Foes}}};
    if (goodnessOf(readout.measure) < 0)
        chart.series = {{"More hurts the party", Hue::Foes}, {"More helps it", Hue::Party}};
    else if (goodnessOf(readout.measure) == 0)
        chart.series = {{"More raises it", Hue::Accent}, {"More lowers it", Hue::Neutral}};
    return chart;
}

void addInfluenceBar(Chart& chart, const Scenario& scenario, const Influence& influence, const Link& link)
{
    constexpr std::size_t wrongSign = 2;
    const Comparison& comparison = influence.comparison;
    if (comparison.quirk && chart.series.size() == wrongSign)
        chart.series.push_back({"The wrong sign", Hue::Neutral, std::vector<Datum>(chart.labels.size())});
    chart.labels.push_back(pathWords(scenario.source(), influence.path));
    for (Series& series : chart.series)
        series.data.emplace_back();
    const Rate change = comparison.change.value();
    const std::size_t ofItsSign = change.rate > 0 ? 0 : 1;
    chart.series[comparison.quirk ? wrongSign : ofItsSign].data.back() = readoutOf(comparison).datum(change, link);
}

std::string ladderText(const Scenario& scenario, std::span<const SkillLevel> levels)
{
    const auto rateOf = [&](AiProfile profile) {
        return percentText(
            std::ranges::find(levels, profile, &SkillLevel::profile)->tally.winRate(scenario.party()).rate);
    };
    const std::vector<std::string>& agentSides = levels.front().tally.lineup.agentSides;
    const std::string others = agentSides.empty()
        ? "The other sides keep their own AI"
        : fmt::format("An agent plays {}",
                      fmt::join(collected(agentSides, [](const std::string& side) { return excerpt(side); }), " and "));
    std::string text =
        fmt::format("A careless player wins {}, a fair one at first sight {}, and one who has practised "
                    "{}. {}{}. Fallen and health left are the party's, "
                    "at the end of an average battle.",
                    rateOf(AiProfile::Careless), rateOf(AiProfile::Tactician), rateOf(AiProfile::Practised), others,
                    scenario.chargeCount() > 0 ? ", and classic uses no abilities" : "");
    if (!levels.front().tally.lineup.player)
        text += " Every unit of the party is idle, so the player changes nothing.";
    if (levels.back().profile == AiProfile::Expert && scenario.isRealTime())
        text += " In real time, expert plays as practised.";
    if (std::ranges::any_of(levels, &Tally::areAllAlike, &SkillLevel::tally))
        text += fmt::format(" {}", oneBattleSentence());
    return text;
}

} // namespace

Section ladderSection(const Scenario& scenario, std::span<const SkillLevel> levels, Measure measure)
{
    const Readout readout{measure, scenario.isRealTime()};
    Chart chart = readout.chart(Chart::Kind::Bars);
    Table table = outcomeTable("Party played by", measure);
    for (const Measure price : {Measure::Fallen, Measure::HealthLeft})
        if (price != measure)
            table.headings.push_back(titleOf(price));
    for (const auto& [profile, tally] : levels) {
        const std::string name = toText(AiSpec{profile});
        Link link = battlesWith(scenario, measure, "with " + name + " playing the party");
        link.player = profile;
        const std::optional<Rate> estimate = estimateOf(scenario, tally, measure);
        chart.labels.push_back(name);
        chart.series.front().data.push_back(estimate ? readout.datum(*estimate, link) : Datum{});
        std::vector<TableCell>& row = table.rows.emplace_back(1, TableCell{name});
        addOutcomes(row, scenario, tally, measure, link);
        if (measure != Measure::Fallen)
            row.push_back({valueFigure(Measure::Fallen, tally.meanFallen().value_or(0))});
        if (measure != Measure::HealthLeft)
            row.push_back({percentText(tally.meanHealthLeft().value_or(0), 0)});
    }
    return {"Difficulty", {}, chart, table};
}

void addMisfiredPlan(Findings& findings, const Scenario& scenario, std::span<const SkillLevel> levels)
{
    const auto oddsOf = [&](AiProfile player) {
        const auto level = std::ranges::find(levels, player, &SkillLevel::profile);
        return level != levels.end() ? level->tally.winRate(scenario.party()) : Rate{};
    };
    const std::string text = misfiredPlanText(scenario, oddsOf(AiProfile::Practised), oddsOf(AiProfile::Tactician));
    if (!text.empty())
        findings.push_back({.title = "A plan that misfires", .note = text, .isWarning = true});
}

Findings findingsOf(const Scenario& scenario, std::span<const SkillLevel> levels, Measure measure)
{
    Section section = ladderSection(scenario, levels, measure);
    section.note = ladderText(scenario, levels);
    Findings findings{section};
    addMisfiredPlan(findings, scenario, levels);
    return findings;
}

Findings findingsOf(const Comparison& comparison, const std::array<Mission, 2>& missions, std::uint64_t run,
                    const std::optional<Divergence>& divergence, FieldNames names)
{
    Findings findings{comparedSection(comparison, missions), partingSection(comparison, missions, run, divergence)};
    addQuirk(findings, comparison.quirk, comparison.tally.lineup, names);
    return findings;
}

Findings findingsOf(const Scenario& scenario, std::span<const Influence> ranking, FieldNames names)
{
    const Readout readout = ranking.empty() ? Readout{} : readoutOf(ranking.front().comparison);
    const bool isByWins = readout.measure == Measure::Wins;
    Chart chart = influenceChart(readout);
    Table table{
        {"Field", "Tried", fmt::format("Change{} (95% interval)", isByWins ? "" : " in " + readout.unitOfChange())}};
    Findings findings(1);
    for (const Influence& one : ranking) {
        Link link = battlesWith(scenario, readout.measure, {Dial{one.path}.assign(one.higher)}, names);
        link.played = one.played;
        addQuirk(findings, one.comparison.quirk, one.comparison.tally.lineup, names);
        table.rows.push_back({{pathText(scenario.source(), one.path, names)},
                              {fmt::format("{} to {}", one.lower, one.higher)},
                              {changeText(one.comparison) + (one.comparison.quirk ? ", the wrong sign" : ""), link}});
        if (one.comparison.isDetectable() && chart.labels.size() < mostRankedBars)
            addInfluenceBar(chart, scenario, one, link);
    }
    std::string note = "Each value goes from a tenth below to a tenth above its own, a whole number by at least 1.";
    if (!ranking.empty())
        note += playedText(ranking.front().comparison.tally.lineup,
                           std::ranges::any_of(ranking, &Comparison::isOfTwoBattles, &Influence::comparison));
    findings.front() = {isByWins ? "What matters most" : "What matters most to " + readout.noun(), note,
                        chart.labels.empty() ? std::nullopt : std::optional(chart), table};
    return findings;
}

} // namespace sandtable
