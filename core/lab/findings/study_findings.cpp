#include "core/lab/findings/study_findings.h"

#include "core/base/lists.h"
#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/tally_text.h"
#include "core/lab/practice/practice.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::size_t mostRankedBars = 12;
constexpr auto noEffect = "no detectable effect";

std::string lengthText(const Scenario& scenario, const Tally& tally)
{
    const std::optional<double> length = meanLengthOf(scenario, tally);
    return length ? fmt::format("{:.1f} {}", *length, scenario.isRealTime() ? "s" : "turns") : "-";
}

// To end a note with.
std::string playedText(const Lineup& lineup, bool hasOneBattle)
{
    return hasOneBattle ? fmt::format(" {} {}", lineupSentence(lineup), oneBattleSentence())
                        : ' ' + lineupSentence(lineup);
}

std::string playedText(const Scenario& scenario, const Sweep& sweep)
{
    const Lineup& lineup = sweep.tallies.front().lineup;
    return playedText(lineup, std::ranges::any_of(sweep.tallies, &Tally::areAllAlike))
        + (anyonePractises(scenario, lineup.player)
               ? " Neighbouring values learn from each other's plans, so a rate can differ from a batch's."
               : "");
}

std::string changeText(const Comparison& comparison)
{
    if (comparison.isOfTwoBattles())
        return fmt::format("{:+.0f} (one battle against one)", 100 * comparison.difference.rate);
    return comparison.isDetectable() ? differenceText(comparison.difference) : noEffect;
}

std::string differenceTitle(const Comparison& comparison)
{
    if (comparison.isOfTwoBattles() && comparison.difference.low != comparison.difference.high)
        return "Difference: " + changeText(comparison);
    return fmt::format("Difference: {}{}", differenceText(comparison.difference),
                       comparison.isDetectable() ? " points" : std::string(", ") + noEffect);
}

std::string playerText(const Lineup& lineup)
{
    return playerNameOf(lineup).value_or("its units' own") + agentsText(lineup);
}

Link winsWith(const Scenario& scenario, const std::string& title, Assignments assignments)
{
    return {"Wins with " + title, OutcomeCount{scenario.party()}, 0, std::move(assignments)};
}

Link winsWith(const Scenario& scenario, const Assignments& assignments)
{
    return winsWith(scenario, fmt::format("{}", fmt::join(assignments, ", ")), assignments);
}

Link winsAt(const Scenario& scenario, const Sweep& sweep, std::size_t point)
{
    Link link = winsWith(scenario, sweep.assignmentsAt(point));
    link.played = sweep.played.empty() ? nullptr : sweep.played[point];
    return link;
}

// Wins, losses, draws and length, the first three leading to their battles.
void addOutcomes(std::vector<TableCell>& row, const Scenario& scenario, const Tally& tally, const Link& wins)
{
    const auto other = [&](std::string_view start, std::optional<SideId> winner) {
        Link link = wins;
        link.title = std::string(start) + wins.title.substr(wins.title.find(' '));
        link.which = OutcomeCount{winner};
        return link;
    };
    const SideId rival = scenario.unit(scenario.rivalsOf(scenario.party()).front()).side;
    const std::uint64_t losses = tally.runs - tally.wins[indexOf(scenario.party())] - tally.draws;
    row.push_back({toText(tally.winRate(scenario.party())), wins});
    row.push_back({percentText(wilsonRate(losses, tally.runs).rate), other("Losses", rival)});
    row.push_back({percentText(tally.drawRate().rate),
                   tally.draws > 0 ? std::optional(other("Draws", std::nullopt)) : std::nullopt});
    row.push_back({lengthText(scenario, tally)});
}

Table outcomeTable(std::string first)
{
    return {{std::move(first), "Party wins (95% interval)", "Loses", "Draws", "Length"}};
}

Chart curveOver(const Dial& dial)
{
    return {.kind = Chart::Kind::Curve,
            .placeTitle = dial.path,
            .valueTitle = "Party wins, %",
            .isPercentage = true,
            .series = {{"", Hue::Party}}};
}

Section gridSection(const Scenario& scenario, const Sweep& sweep)
{
    const Dial& across = sweep.dials.back();
    Table table{{""}};
    for (std::size_t step = 0; step <= across.steps(); ++step)
        table.headings.push_back(fmt::format("{}", across.valueAt(step)));
    double margin = 0;
    for (std::size_t point = 0; point < sweep.tallies.size(); ++point) {
        if (point % (across.steps() + 1) == 0)
            table.rows.push_back({{fmt::format("{}", sweep.valuesAt(point).front())}});
        const Rate rate = sweep.tallies[point].winRate(scenario.party());
        margin = std::max(margin, (rate.high - rate.low) / 2);
        table.rows.back().push_back(
            {percentText(rate.rate, 0) + (rate.isOfOneBattle ? "*" : ""), winsAt(scenario, sweep, point), rate.rate});
    }
    return {.title = "The party's win rate",
            .note = fmt::format("Down: {}. Across: {}. Each is within {:.1f} points, 19 times in 20.{}{}",
                                sweep.dials.front().path, across.path, 100 * margin, playedText(scenario, sweep),
                                std::ranges::any_of(sweep.tallies, &Tally::areAllAlike) ? " A star marks those." : ""),
            .table = table};
}

std::string valuesText(const TuningPoint& point)
{
    return fmt::format("{}", fmt::join(point.values, ", "));
}

std::string expectedText(const Scenario& scenario)
{
    const Expectations& expected = scenario.spec().expected;
    std::vector<std::string> parts;
    if (expected.minWinPercent > 0 || expected.maxWinPercent < 100)
        parts.push_back(fmt::format("wins {}-{}%", expected.minWinPercent, expected.maxWinPercent));
    if (expected.maxDrawPercent < 100)
        parts.push_back(fmt::format("draws up to {}%", expected.maxDrawPercent));
    if (expected.minLength > 0 || expected.maxLength > 0)
        parts.push_back(expected.maxLength > 0 ? fmt::format("length {}-{}", expected.minLength, expected.maxLength)
                                               : fmt::format("length from {}", expected.minLength));
    return parts.empty() ? "nothing stated" : fmt::format("{}", fmt::join(parts, ", "));
}

Section curveSection(const Scenario& scenario, const Sweep& sweep)
{
    Chart chart = curveOver(sweep.dials.front());
    Table table = outcomeTable("Value");
    for (std::size_t point = 0; point < sweep.tallies.size(); ++point) {
        const Link link = winsAt(scenario, sweep, point);
        chart.places.push_back(sweep.valuesAt(point).front());
        chart.series.front().data.push_back(datumOf(sweep.tallies[point].winRate(scenario.party()), link));
        addOutcomes(table.rows.emplace_back(1, TableCell{fmt::format("{}", chart.places.back())}), scenario,
                    sweep.tallies[point], link);
    }
    return {"The party's win rate by " + chart.placeTitle,
            fmt::format("{} battles a point, with 95% intervals. The encounter has {}.{}", sweep.tallies.front().runs,
                        sweep.dials.front().current, playedText(scenario, sweep)),
            chart, table};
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

Section missSection(const std::string& name, const std::vector<std::string>& misses)
{
    return {.title = name + " misses its range",
            .note = fmt::format("There {}.", fmt::join(misses, "; ")),
            .isWarning = true};
}

} // namespace

Section ladderSection(const Scenario& scenario, std::span<const SkillLevel> levels)
{
    Chart chart{.valueTitle = "Party wins, %", .isPercentage = true, .series = {{"", Hue::Party}}};
    Table table = outcomeTable("Party played by");
    table.headings.insert(table.headings.end(), {"Fallen", "Health left"});
    for (const SkillLevel& level : levels) {
        const std::string name = toText(AiSpec{level.profile});
        Link link = winsWith(scenario, name + " playing the party", {});
        link.player = level.profile;
        chart.labels.push_back(name);
        chart.series.front().data.push_back(datumOf(level.tally.winRate(scenario.party()), link));
        addOutcomes(table.rows.emplace_back(1, TableCell{name}), scenario, level.tally, link);
        table.rows.back().push_back({fmt::format("{:.2f}", level.tally.meanFallen().value_or(0))});
        table.rows.back().push_back({percentText(level.tally.meanHealthLeft().value_or(0), 0)});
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

Findings findingsOf(const Scenario& scenario, std::span<const SkillLevel> levels)
{
    Section section = ladderSection(scenario, levels);
    section.note = ladderText(scenario, levels);
    Findings findings{section};
    addMisfiredPlan(findings, scenario, levels);
    return findings;
}

Findings findingsOf(const Comparison& comparison, const std::array<Mission, 2>& missions, std::uint64_t run,
                    const std::optional<Divergence>& divergence)
{
    Chart chart{.valueTitle = "Party wins, %", .isPercentage = true, .series = {{"", Hue::Party}}};
    Table rates{{"Encounter", "Party wins (95% interval)", "Won only here", "Player"}};
    Table events{{"Encounter", "Step", "Event"}};
    for (const std::size_t side : {0U, 1U}) {
        const auto& [name, scenario] = missions[side];
        const Rate& rate = side == 0 ? comparison.first : comparison.second;
        Link wins{"Wins in " + name, OutcomeCount{scenario->party()}, 0, {}, side == 0};
        wins.played = comparison.played[side];
        chart.labels.push_back(name);
        chart.series.front().data.push_back(datumOf(rate, wins));
        rates.rows.push_back({{name},
                              {toText(rate), wins},
                              {std::to_string(side == 0 ? comparison.wonOnlyInFirst : comparison.wonOnlyInSecond)},
                              {playerText(side == 0 ? comparison.firstLineup : comparison.tally.lineup)}});
        Link parting{name, run, divergence ? divergence->steps[side] : 0, {}, side == 0};
        parting.played = wins.played;
        if (divergence)
            events.rows.push_back(
                {{name, parting}, {std::to_string(divergence->steps[side])}, {divergence->events[side]}});
    }
    std::string note = fmt::format("The second less the first, over the same {} seeds{}.", comparison.runs,
                                   comparison.isOfTwoBattles() ? "" : ", with its paired 95% interval");
    if (comparison.first.isOfOneBattle || comparison.second.isOfOneBattle)
        note += fmt::format(" {}", oneBattleSentence());
    Findings findings{{differenceTitle(comparison), note, chart, rates},
                      {.title = fmt::format("Run {}", run),
                       .note = divergence
                           ? fmt::format("The two battles part after {}.",
                                         counted(static_cast<std::int64_t>(divergence->sharedEvents), "event"))
                           : "The two battles are the same to the end.",
                       .table = divergence ? std::optional(events) : std::nullopt}};
    addQuirk(findings, comparison.quirk, comparison.tally.lineup);
    return findings;
}

Findings findingsOf(const Scenario& scenario, const Sweep& sweep)
{
    Findings findings{sweep.dials.size() > 1 ? gridSection(scenario, sweep) : curveSection(scenario, sweep)};
    addQuirk(findings, quirkOf(scenario, sweep), sweep.tallies.front().lineup);
    return findings;
}

Findings findingsOf(const Scenario& scenario, std::span<const Influence> ranking)
{
    Chart chart{.valueTitle = "Change in the party's win rate, in points",
                .series = {{"More helps the party", Hue::Party}, {"More hurts it", Hue::Foes}}};
    if (std::ranges::any_of(ranking.first(std::min(ranking.size(), mostRankedBars)),
                            [](const Influence& one) { return one.comparison.quirk.has_value(); }))
        chart.series.push_back({"The wrong sign", Hue::Neutral});
    Table table{{"Field", "Tried", "Change (95% interval)"}};
    Findings findings(1);
    for (const Influence& one : ranking) {
        const Rate& change = one.comparison.difference;
        Link link = winsWith(scenario, {Dial{one.path}.assign(one.higher)});
        link.played = one.played;
        addQuirk(findings, one.comparison.quirk, one.comparison.tally.lineup);
        table.rows.push_back({{one.path},
                              {fmt::format("{} to {}", one.lower, one.higher)},
                              {changeText(one.comparison) + (one.comparison.quirk ? ", the wrong sign" : ""), link}});
        if (!one.comparison.isDetectable() || chart.labels.size() == mostRankedBars)
            continue;
        chart.labels.push_back(one.path.substr(one.path.find('.') + 1));
        const Hue ofItsSign = change.rate > 0 ? Hue::Party : Hue::Foes;
        const Hue hue = one.comparison.quirk ? Hue::Neutral : ofItsSign;
        for (Series& series : chart.series)
            series.data.push_back(series.hue == hue ? datumOf(change, link) : Datum{});
    }
    std::string note = "Each value goes from a tenth below to a tenth above its own, a whole number by at least 1.";
    if (!ranking.empty())
        note += playedText(ranking.front().comparison.tally.lineup,
                           std::ranges::any_of(ranking, &Comparison::isOfTwoBattles, &Influence::comparison));
    findings.front() = {"What matters most", note, chart.labels.empty() ? std::nullopt : std::optional(chart), table};
    return findings;
}

std::string verdictOf(const Tuning& tuning)
{
    const auto pointText = [&](const TuningPoint& point) {
        return fmt::format("{} gives {}", valuesText(point), percentText(point.winRate.rate));
    };
    const std::string best = fmt::format("{}", fmt::join(tuning.assignmentsOf(tuning.best), ", "));
    const std::string target = fmt::format("{:g}%", 100 * tuning.goal.target);
    switch (tuning.end) {
    case Tuning::End::Reached:
        break;
    case Tuning::End::OutOfRange:
        return fmt::format("Nothing in the range reaches {}. The nearest is {}, at {}.", target, best,
                           percentText(tuning.best.winRate.rate));
    case Tuning::End::JumpsOver:
        return fmt::format("One step jumps over {}: {}, and {}.", target, pointText(tuning.below.value()),
                           pointText(tuning.above.value()));
    case Tuning::End::HeldByOthers:
        return fmt::format("At {}, {}. The nearest that keeps the others in range is {}, at {}.", target,
                           tuning.obstacle, best, percentText(tuning.best.winRate.rate));
    }
    return fmt::format("{} gives {} on fresh seeds.", best, toText(tuning.best.winRate));
}

Findings findingsOf(const Scenario& scenario, const Tuning& tuning)
{
    const bool isReached = tuning.end == Tuning::End::Reached;
    Table table{{"", tuning.goal.dials.size() > 1 ? "Values" : "Value",
                 fmt::format("Party wins, on seed {}", tuning.freshSeed)}};
    const auto add = [&](std::string label, const std::optional<TuningPoint>& point) {
        if (point)
            table.rows.push_back({{std::move(label)}, {valuesText(*point)}, {toText(point->winRate)}});
    };
    add("Now", tuning.before);
    add(isReached ? "Tuned" : "Nearest", tuning.best);
    add("Nearest below", isReached ? std::nullopt : tuning.below);
    add("Nearest above", isReached ? std::nullopt : tuning.above);

    Chart chart = curveOver(tuning.goal.dials.front());
    chart.placeTitle += tuning.goal.dials.size() > 1 ? ", with the others in step" : "";
    chart.target = 100 * tuning.goal.target;
    for (const TuningPoint& point : tuning.tried) {
        chart.places.push_back(point.values.front());
        chart.series.front().data.push_back(datumOf(point.winRate, winsWith(scenario, tuning.assignmentsOf(point))));
    }
    Findings findings{
        {fmt::format("{} {:g}%, give or take {:g}", isReached ? "Reached" : "Did not reach", 100 * tuning.goal.target,
                     100 * tuning.goal.tolerance),
         verdictOf(tuning) + playedText(tuning.lineup, tuning.best.winRate.isOfOneBattle)
             + (anyonePractises(scenario, tuning.lineup.player) ? ' ' + std::string(luckOfPracticeSentence()) : ""),
         chart, table, !isReached}};
    addQuirk(findings, tuning.quirk, tuning.lineup);
    if (!tuning.impacts.empty())
        std::ranges::move(findingsOf(tuning.impacts), std::back_inserter(findings));
    return findings;
}

Findings findingsOf(std::span<const Checked> checked)
{
    Table table{{"Encounter", "Result", "Party wins", "Draws", "Length", "Expected", "Player"}};
    Findings findings(1);
    for (const auto& [mission, tally, misses] : checked) {
        const Scenario& scenario = *mission.scenario;
        table.rows.push_back({{mission.name},
                              {misses.empty() ? "ok" : "MISS"},
                              {toText(tally.winRate(scenario.party()))},
                              {percentText(tally.drawRate().rate)},
                              {lengthText(scenario, tally)},
                              {expectedText(scenario)},
                              {playerText(tally.lineup)}});
        if (!misses.empty())
            findings.push_back(missSection(mission.name, misses));
    }
    findings.front() = {
        .title =
            fmt::format("{} of {} within the expected ranges", checked.size() + 1 - findings.size(), checked.size()),
        .note =
            std::string(std::ranges::any_of(checked, &Tally::areAllAlike, &Checked::tally) ? oneBattleSentence() : ""),
        .table = table};
    return findings;
}

Findings findingsOf(std::span<const Impact> impacts)
{
    Table table{{"Encounter", "Before", "After", "Change (95% interval)", "Player"}};
    Findings findings(1);
    for (const auto& [name, comparison, misses] : impacts) {
        if (comparison)
            table.rows.push_back({{name},
                                  {percentText(comparison->first.rate)},
                                  {percentText(comparison->second.rate)},
                                  {changeText(*comparison)},
                                  {playerText(comparison->tally.lineup)}});
        else
            findings.push_back({.title = name + " would no longer open", .note = misses.front(), .isWarning = true});
        if (comparison)
            addQuirk(findings, comparison->quirk, comparison->tally.lineup);
        if (comparison && !misses.empty())
            findings.push_back(missSection(name, misses));
    }
    findings.front() = {.title = "Encounters that share the rulebook",
                        .note = "The party's win rate before and after the change, on the same seeds.",
                        .table = table};
    return findings;
}

} // namespace sandtable
