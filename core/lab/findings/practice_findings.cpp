#include "core/lab/findings/practice_findings.h"

#include "core/base/percent.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/study_findings.h"
#include "core/wording/event_text.h"
#include "core/wording/npc_text.h"
#include "core/wording/report_text.h"
#include "core/wording/role_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

std::string watchText(const PlanStudy& study)
{
    if (!study.isWonByThePlan)
        return fmt::format("The plan won no battle. Run {} shows it at work.", study.runToWatch);
    return fmt::format("The plan wins run {}{}.", study.runToWatch,
                       study.isWonByTactician ? "" : ", which tactician does not");
}

std::string whenText(const Timeline& timeline, std::size_t step)
{
    const State state = timeline.stateAt(step);
    return timeline.scenario().isRealTime() ? secondsText(state.tick) : fmt::format("turn {}", state.turnsBegun);
}

Section chanceSection(const Timeline& timeline, const Review& review)
{
    constexpr std::size_t mostGaps = 20;
    constexpr double longestBar = 40;
    Table table{{"Step", "When", "Party wins", ""}};
    const std::size_t rows = std::min(review.curve.size(), mostGaps + 1);
    for (std::size_t row = 0; row < rows; ++row) {
        const ChancePoint& point = review.curve[row * (review.curve.size() - 1) / std::max<std::size_t>(rows - 1, 1)];
        table.rows.push_back({{std::to_string(point.step)},
                              {whenText(timeline, point.step)},
                              {percentText(point.chance, 0)},
                              {std::string(static_cast<std::size_t>(std::lround(point.chance * longestBar)), '#')}});
    }
    const std::optional<Outcome>& outcome = timeline.head().state().outcome;
    return {.title = fmt::format("{}: seed {}, run {}", titleOf(timeline.scenario()), timeline.seed().seed,
                                 timeline.seed().run),
            .note = fmt::format("{}. Each chance is from {} battles that the AI played on from there.",
                                outcome ? describe(timeline.scenario(), *outcome) : "Unfinished", review.playouts),
            .table = table};
}

Section swingSection(const Timeline& timeline, const Review& review)
{
    if (review.swings.empty())
        return {"Where it turned", "The party's chances never moved much at once."};
    Table table{{"Step", "When", "Points", "Cause", "What happened"}};
    for (const Swing& swing : review.swings)
        table.rows.push_back({{std::to_string(swing.step)},
                              {whenText(timeline, swing.step)},
                              {fmt::format("{:+.0f}", 100 * swing.change)},
                              {swing.cause == Swing::Cause::Luck ? "luck" : "choice"},
                              {swing.text}});
    return {.title = "Where it turned", .table = table};
}

Section keyPartSection(std::span<const KeyPart> parts)
{
    Table table{{"Wins without it", "Part of the plan"}};
    for (const KeyPart& part : parts)
        table.rows.push_back({{percentText(part.oddsWithout, 0)}, {part.text}});
    return {.title = "What the plan rests on", .table = table};
}

Section misstepSection(const Timeline& timeline, const Review& review)
{
    if (review.missteps.empty())
        return {"Costliest choices", "No order that a person or a script gave had a clearly better one."};
    Table table{{"Step", "Unit", "Played", "Wins", "Better", "Wins"}};
    for (const Misstep& misstep : review.missteps)
        table.rows.push_back({{std::to_string(misstep.step)},
                              {timeline.scenario().label(misstep.unit)},
                              {misstep.played},
                              {percentText(misstep.playedChance, 0)},
                              {misstep.better},
                              {percentText(misstep.betterChance, 0)}});
    return {
        .title = "Costliest choices", .note = "The chances of the unit's own side, before any dice.", .table = table};
}

} // namespace

Findings findingsOf(const PlanStudy& study)
{
    const Scenario& played = *study.played;
    Section odds = ladderSection(played, study.levels);
    odds.title = "What it is worth";
    odds.note = fmt::format("Over {} battles that practice did not see.", study.levels.front().tally.runs);
    if (std::ranges::any_of(study.levels, &Tally::areAllAlike, &SkillLevel::tally))
        odds.note += fmt::format(" {}", oneBattleSentence());
    Findings findings{{"The plan for " + titleOf(played),
                       fmt::format("{}", fmt::join(accountOfPlan(played, played.party()).lines, "\n  "))}};
    if (!study.keyParts.empty())
        findings.push_back(keyPartSection(study.keyParts));
    findings.push_back(odds);
    addMisfiredPlan(findings, played, study.levels);
    findings.push_back({"Worth watching", watchText(study)});
    return findings;
}

Findings findingsOf(const Timeline& timeline, const Review& review)
{
    return {chanceSection(timeline, review), swingSection(timeline, review), misstepSection(timeline, review)};
}

} // namespace sandtable
