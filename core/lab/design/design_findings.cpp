#include "core/lab/design/design_findings.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/losses.h"
#include "core/lab/findings/measure_findings.h"
#include "core/wording/change_text.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string countedAs(std::uint64_t count, std::string_view noun)
{
    return counted(static_cast<std::int64_t>(count), noun);
}

std::string aimOf(const Design& design)
{
    const bool isRealTime = design.before.scenario->isRealTime();
    return listed(collected(design.criteria, [&](const Criterion& one) { return toText(one, isRealTime); }));
}

std::string verdictTitle(const Design& design)
{
    if (design.end == DesignEnd::MetAlready)
        return "The encounter meets the aim as it is.";
    if (!design.isReached())
        return "Nothing that was tried meets the aim.";
    const std::size_t least = design.answers.front().size.changes;
    if (design.answers.size() == 1)
        return fmt::format("One answer meets the aim, with {}.", countedAs(least, "change"));
    return fmt::format("{} different answers meet the aim, the smallest with {}.", design.answers.size(),
                       countedAs(least, "change"));
}

std::string adviceOn(const Design& design)
{
    if (design.isReached())
        return {};
    std::string advice = " It was stopped early.";
    if (design.end == DesignEnd::NothingLeftToTry)
        advice = " It found nothing more to try: widen the ranges, or make more things free.";
    else if (design.end == DesignEnd::BudgetSpent)
        advice = " The budget is spent: make more things free, or give it more battles.";
    if (design.answers.empty())
        advice += " Every draft stalled or was invalid, so there is no nearest.";
    else if (design.answers.front().size.changes == 0)
        advice += " No change came nearer than the encounter as it is.";
    return advice;
}

Section verdictSection(const Design& design)
{
    std::string note = fmt::format("The aim: {}.", aimOf(design));
    if (design.end != DesignEnd::MetAlready)
        note += fmt::format(
            " It tried {} in {}{}{}.", countedAs(design.draftsPlayed, "draft"), countedAs(design.battles, "battle"),
            design.practices > 0 ? " and " + countedAs(design.practices, "practice") : "",
            design.draftsStalled > 0 ? fmt::format(", and set aside {} that stalled", design.draftsStalled) : "");
    note += adviceOn(design)
        + fmt::format(" The figures are those of the confirmation, on fresh seed {}.", design.freshSeed);
    if (std::ranges::any_of(design.criteria, [](const Criterion& one) { return !one.player; }))
        note += ' ' + lineupSentence(std::ranges::find_if(design.before.assessment.rulings, [](const Ruling& one) {
                                         return !one.criterion.player;
                                     })->lineup);
    if (design.practices > 0)
        note += fmt::format(" {}", luckOfPracticeSentence());
    return {.title = verdictTitle(design), .note = note, .isWarning = !design.isReached(), .isMainFinding = true};
}

Table beforeAndAfter(const Design& design, const DesignAnswer& answer)
{
    const bool isChanged = answer.size.changes > 0;
    Table table{{"", "Now"}};
    if (isChanged)
        table.headings.emplace_back("With this (95% interval)");
    for (const Ruling& ruling : answer.assessment.rulings) {
        const Readout readout{ruling.criterion.measure, answer.assessment.isRealTime};
        const std::string player = ruling.criterion.player ? ", " + toText(AiSpec{*ruling.criterion.player}) : "";
        const std::optional<Rate>& now = design.before.assessment.rulings[table.rows.size()].estimate;
        std::vector<TableCell>& row = table.rows.emplace_back(1, TableCell{titleOf(readout.measure) + player});
        if (isChanged)
            row.push_back({readout.meanText(now)});
        row.push_back({readout.text(ruling.estimate) + (ruling.isMet() ? "" : ", missed")});
    }
    return table;
}

// A target can be one that the encounter's own brief forbids.
std::string ownBriefText(const Design& design, const DesignAnswer& answer)
{
    std::vector<std::string> missed;
    for (const Criterion& own : criteriaOf(answer.scenario->spec().expected))
        if (std::ranges::count(design.criteria, own) == 0 && own.player == design.criteria.front().player
            && rulingOn(own, *answer.scenario, answer.tally).isMissed())
            missed.push_back(toText(own, answer.scenario->isRealTime()));
    return missed.empty() ? "" : fmt::format(" It misses the encounter's own brief: {}.", listed(missed));
}

Section answerSection(const Design& design, const DesignAnswer& answer, std::size_t number)
{
    if (answer.size.changes == 0)
        return {.title = "As it is", .table = beforeAndAfter(design, answer)};
    const std::string name = answer.meetsTheBrief ? fmt::format("Answer {}", number) : "The Nearest";
    std::string note = fmt::format("{}.", fmt::join(changesIn(design, answer), ". "));
    if (answer.meetsTheBrief && !answer.isSure)
        note += " It is only just inside the range, so other dice could put it outside.";
    const Scenario& scenario = *answer.scenario;
    const auto linkTo = [&](const std::string& title, const Figure& figure) {
        Link link{fmt::format("{} with {}", title, asciiLower(name)), figure};
        link.played = answer.played;
        return link;
    };
    return {.title = fmt::format("{}: {}", answer.meetsTheBrief ? name : "The nearest",
                                 countedAs(answer.size.changes, "change")),
            .note = note + ownBriefText(design, answer),
            .table = beforeAndAfter(design, answer),
            .links = {linkTo("Wins", OutcomeCount{scenario.party()}), linkTo("Losses", anyLoss)},
            .proposal = Proposal{name, answer.scenario}};
}

} // namespace

std::vector<std::string> changesIn(const Design& design, const DesignAnswer& answer)
{
    return changesInWords(design.before.scenario->source(), answer.scenario->source());
}

Findings findingsOf(const Design& design)
{
    Findings findings{verdictSection(design)};
    for (const DesignAnswer& answer : design.answers)
        findings.push_back(answerSection(design, answer, findings.size()));
    return findings;
}

} // namespace sandtable
