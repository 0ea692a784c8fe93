#include "core/lab/findings/caveats.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/findings/study_wording.h"
#include "core/wording/capitals.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Section missSection(const std::string& name, const std::vector<std::string>& misses)
{
    return {.title = name + " misses its brief",
            .note = fmt::format("There {}.", fmt::join(misses, "; ")),
            .isWarning = true};
}

std::string linesMetText(const Assessment& brief)
{
    if (brief.rulings.empty())
        return "nothing stated";
    return fmt::format("{} of {} met{}", std::ranges::count_if(brief.rulings, &Ruling::isMet), brief.rulings.size(),
                       brief.isMet() && std::ranges::any_of(brief.rulings, &Ruling::isInDoubt) ? ", narrowly" : "");
}

Section checkedBrief(const Checked& checked)
{
    Section section = briefSection(checked.brief);
    section.title = checked.mission.name + (checked.brief.isMet() ? " meets its brief" : " misses its brief");
    return section;
}

} // namespace

Findings findingsOf(std::span<const Checked> checked)
{
    Table table{{"Encounter", "Result", "Party wins", "Draws", "Length", "Brief", "Player"}};
    Findings findings(1);
    for (const Checked& one : checked) {
        const auto meanOf = [&](Measure measure) {
            return Readout{measure, one.brief.isRealTime}.meanText(
                estimateOf(*one.mission.scenario, one.tally, measure));
        };
        table.rows.push_back({{one.mission.name},
                              {one.brief.isMet() ? "ok" : "MISS"},
                              {Readout{}.text(one.tally.winRate(one.mission.scenario->party()))},
                              {meanOf(Measure::Draws)},
                              {meanOf(Measure::Length)},
                              {linesMetText(one.brief)},
                              {playerText(one.tally.lineup)}});
        if (!one.brief.isMet() || (checked.size() == 1 && !one.brief.rulings.empty()))
            findings.push_back(checkedBrief(one));
    }
    findings.front() = {
        .title = fmt::format("{} of {} within the expected ranges",
                             std::ranges::count_if(checked, &Assessment::isMet, &Checked::brief), checked.size()),
        .note =
            std::string(std::ranges::any_of(checked, &Tally::areAllAlike, &Checked::tally) ? oneBattleSentence() : ""),
        .table = table};
    return findings;
}

Findings findingsOf(std::span<const Impact> impacts, FieldNames names)
{
    Table table{{"Encounter", "Before", "After", "Change (95% interval)", "Player"}};
    Findings findings(1);
    Readout readout;
    for (const auto& [name, comparison, misses] : impacts) {
        if (!comparison) {
            findings.push_back({.title = name + " would no longer open", .note = misses.front(), .isWarning = true});
            continue;
        }
        readout = readoutOf(*comparison);
        table.rows.push_back({{name},
                              {readout.meanText(comparison->means[0])},
                              {readout.meanText(comparison->means[1])},
                              {changeText(*comparison)},
                              {playerText(comparison->tally.lineup)}});
        addQuirk(findings, comparison->quirk, comparison->tally.lineup, names);
        if (!misses.empty())
            findings.push_back(missSection(name, misses));
    }
    findings.front() = {.title = "Encounters that share the rulebook",
                        .note = capitalised(readout.noun()) + " before and after the change, on the same seeds.",
                        .table = table};
    return findings;
}

} // namespace sandtable
