#include "core/lab/report/revision.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/measure_findings.h"
#include "core/lab/studies/scorecard.h"
#include "core/wording/change_text.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::array<const char*, 2> tenseNames{"Before", "After"};

// One batch, by each measure in turn.
Result<std::vector<Scorecard>> everyScorecardOf(const ScenarioPtr& scenario, const Study& study)
{
    return study.ready(scenario).and_then([&](const ScenarioPtr& played) {
        std::vector<Scorecard> cards(measureCount);
        const RunSink keep = [&](std::span<const RunResult> runs) {
            for (const RunResult& run : runs) {
                for (std::size_t index = 0; index < measureCount; ++index) {
                    cards[index].wins.push_back(run.outcome.winner == played->party());
                    cards[index].scores.push_back(run.scores[index]);
                }
            }
        };
        return measure(*played, study, Depth::Outcomes, keep).map([&](const Tally& tally) {
            for (std::size_t index = 0; index < measureCount; ++index) {
                cards[index].played = played;
                cards[index].measure = static_cast<Measure>(index);
                cards[index].tally = tally;
            }
            return std::move(cards);
        });
    });
}

Revision::Shift shiftBetween(const Scorecard& before, const Scorecard& after)
{
    const auto meanOf = [](const Scorecard& card) { return estimateOf(*card.played, card.tally, card.measure); };
    return {before.measure, {meanOf(before), meanOf(after)}, pairedDifference(before, after)};
}

std::string shiftText(const Revision::Shift& shift, const Readout& readout)
{
    if (!shift.change)
        return "-";
    if (std::ranges::all_of(shift.means, [](const std::optional<Rate>& mean) { return mean && mean->isOfOneBattle; }))
        return fmt::format("{:+.4g} {} (one battle against one)", shift.change->rate * writtenScaleOf(shift.measure),
                           readout.unitOfChange());
    const bool isDetectable = shift.change->low > 0 || shift.change->high < 0;
    return isDetectable ? readout.differenceText(*shift.change) + ' ' + readout.unitOfChange() : "none detected";
}

bool isWorthARow(const Revision& revision, Measure measure)
{
    if (measure == Measure::Draws)
        return revision.tallies[0].draws + revision.tallies[1].draws > 0;
    // In real time, rounds are the length again.
    return measure != Measure::Rounds || !revision.played[1]->isRealTime();
}

std::string revisionNote(const Revision& revision)
{
    const auto& [before, after] = revision.tallies;
    std::string note = fmt::format("Each played the same {}, on the same dice. A change is after less before. ",
                                   counted(static_cast<std::int64_t>(after.runs), "battle"));
    const std::string earlier = lineupSentence(before.lineup);
    const std::string later = lineupSentence(after.lineup);
    note += earlier == later ? later : fmt::format("Before: {} After: {}", earlier, later);
    if (hasPlanners(*revision.played[0]) || hasPlanners(*revision.played[1]))
        note += fmt::format(" {}", luckOfPracticeSentence());
    if (before.areAllAlike() || after.areAllAlike())
        note += fmt::format(" {}", oneBattleSentence());
    return note;
}

Section shiftsSection(const Revision& revision)
{
    Table table{{"Measure", tenseNames[0], tenseNames[1], "Change (95% interval)"}};
    for (const Revision::Shift& shift : revision.shifts) {
        const Readout before{shift.measure, revision.played[0]->isRealTime()};
        const Readout after{shift.measure, revision.played[1]->isRealTime()};
        if (isWorthARow(revision, shift.measure))
            table.rows.push_back({{titleOf(shift.measure)},
                                  {before.meanText(shift.means[0])},
                                  {after.meanText(shift.means[1])},
                                  {shiftText(shift, after)}});
    }
    const Readout wins;
    Chart chart = wins.chart(Chart::Kind::Bars);
    chart.labels = {tenseNames.begin(), tenseNames.end()};
    const auto& [before, after] = revision.shifts[indexOf(Measure::Wins)].means;
    chart.series = {{"", Hue::Neutral, {wins.datum(before.value()), {}}},
                    {"", Hue::Party, {{}, wins.datum(after.value())}}};
    const std::vector<Criterion> criteria = criteriaOf(revision.played[1]->spec().expected);
    if (const std::optional<Criterion> range = rangeFor(criteria, Measure::Wins, revision.tallies[1].lineup))
        chart.expected = bandOf(*range);
    return {"The measures", revisionNote(revision), chart, table};
}

Section revisedBriefSection(const Revision& revision)
{
    const auto& [before, after] = revision.assessments;
    const auto result = [](const Assessment& assessment) { return assessment.isMet() ? "met" : "missed"; };
    const std::array<AssessedColumn, 2> columns{{{tenseNames[0], before}, {tenseNames[1], after}}};
    const bool isSameBrief =
        criteriaOf(revision.played[0]->spec().expected) == criteriaOf(revision.played[1]->spec().expected);
    return {.title = fmt::format("The brief was {} before, and is {} after", result(before), result(after)),
            .note = isSameBrief ? "" : "The brief has changed too. Both are judged by the later one.",
            .table = briefTable(columns),
            .isWarning = after.isMissed()};
}

} // namespace

Result<Revision> revisionOf(const ScenarioPtr& before, const ScenarioPtr& after, const Study& study)
{
    Revision revision{.played = {before, after}, .changes = changesInWords(before->source(), after->source())};
    const std::vector<Criterion> criteria = criteriaOf(after->spec().expected);
    std::array<std::vector<Scorecard>, 2> cards;
    study.expect(2);
    for (const std::size_t tense : {0U, 1U}) {
        const ScenarioPtr written = revision.played[tense];
        const Result<Assessment> assessment =
            everyScorecardOf(written, study).and_then([&](std::vector<Scorecard> played) {
                cards[tense] = std::move(played);
                return assess(*written, criteria, study, &cards[tense].front().tally);
            });
        if (!assessment) {
            Diagnostic fault = assessment.error();
            fault.message += tense == 0 ? ", in the earlier encounter" : "";
            return tl::make_unexpected(fault);
        }
        revision.played[tense] = cards[tense].front().played;
        revision.tallies[tense] = cards[tense].front().tally;
        revision.assessments[tense] = *assessment;
    }
    revision.shifts =
        collected(cards[0], [&](const Scorecard& card) { return shiftBetween(card, cards[1][indexOf(card.measure)]); });
    return revision;
}

Findings findingsOf(const Revision& revision)
{
    if (revision.assessments[1].rulings.empty())
        return {shiftsSection(revision)};
    return {revisedBriefSection(revision), shiftsSection(revision)};
}

} // namespace sandtable
