#include "core/lab/variants/variant_study.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/measure_findings.h"
#include "core/lab/practice/evening_out.h"
#include "core/lab/studies/scorecard.h"
#include "core/wording/capitals.h"
#include "core/wording/change_text.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Of those that can be played. Each that practises is evened out with the encounter itself, as in a comparison.
Result<std::vector<ScenarioPtr>> readyTogether(std::span<const Version> versions, const Study& study)
{
    std::vector<ScenarioPtr> ready;
    std::vector<VariantLine> pairs;
    for (const Version& version : versions) {
        if (!version.scenario)
            continue;
        const Result<ScenarioPtr> one = study.ready(version.scenario);
        if (!one)
            return tl::make_unexpected(one.error());
        if (!ready.empty() && ready.front()->hasPractised() && (*one)->hasPractised())
            pairs.push_back({0, ready.size()});
        ready.push_back(*one);
    }
    return pairs.empty() ? ready : evenedOut(std::move(ready), pairs, study.labour());
}

std::string labelOf(const PlayedVersion& one)
{
    return one.version.name.empty() ? "As it is" : one.version.name;
}

Link linkToWins(const PlayedVersion& one)
{
    return {.title = fmt::format("Wins ({})", labelOf(one)),
            .which = OutcomeCount{one.played->party()},
            .played = one.played};
}

TableCell changeCell(const PlayedVersion& one, const Readout& readout)
{
    if (!one.comparison)
        return {};
    if (!one.comparison->change)
        return {"-"};
    const Rate& change = *one.comparison->change;
    if (one.comparison->isOfTwoBattles())
        return {fmt::format("{:+.1f}", change.rate * writtenScaleOf(readout.measure))};
    const bool isInTheNoise = change.low != change.high && !one.comparison->isDetectable();
    return {readout.differenceText(change) + (isInTheNoise ? ", within the dice" : "")};
}

std::string briefWord(const Assessment& assessment)
{
    if (assessment.rulings.empty())
        return "-";
    const auto decides = [&](const Ruling& ruling) { return ruling.isMet() == assessment.isMet(); };
    const auto sure = std::ranges::count_if(
        assessment.rulings, [&](const Ruling& ruling) { return decides(ruling) && !ruling.isInDoubt(); });
    const bool isNarrow = assessment.isMet() ? sure < std::ssize(assessment.rulings) : sure == 0;
    return std::string(assessment.isMet() ? "met" : "MISSED") + (isNarrow ? ", narrowly" : "");
}

Section sideBySide(const std::vector<const PlayedVersion*>& played, Measure measure)
{
    const PlayedVersion& base = *played.front();
    const Readout readout{measure, base.played->isRealTime()};
    const bool hasBrief = std::ranges::any_of(played, [](auto* one) { return !one->assessment.rulings.empty(); });
    Chart chart = readout.chart(Chart::Kind::Bars);
    Table table{{"Variant", titleOf(measure) + " (95% interval)", "Change, " + readout.unitOfChange()}};
    if (hasBrief)
        table.headings.emplace_back("Its brief");
    for (const PlayedVersion* one : played) {
        const std::optional<Rate> estimate = estimateOf(*one->played, one->tally, measure);
        const std::optional<Link> link = measure == Measure::Wins ? std::optional(linkToWins(*one)) : std::nullopt;
        chart.labels.push_back(labelOf(*one));
        chart.series.front().data.push_back(estimate ? readout.datum(*estimate, link) : Datum());
        table.rows.push_back({{labelOf(*one)},
                              {Readout{measure, one->played->isRealTime()}.text(estimate), link},
                              changeCell(*one, readout)});
        if (hasBrief)
            table.rows.back().push_back({briefWord(one->assessment)});
    }
    const auto sharesTheBrief = [&](auto* one) { return one->played->spec().expected == base.played->spec().expected; };
    if (const auto range = rangeFor(criteriaOf(base.played->spec().expected), measure, base.tally.lineup);
        range && std::ranges::all_of(played, sharesTheBrief))
        chart.expected = bandOf(*range);
    return {"Variants on the same dice",
            fmt::format("{} of each. {}", counted(static_cast<std::int64_t>(base.tally.runs), "battle"),
                        lineupSentence(base.tally.lineup)),
            chart, table};
}

Section everyMeasure(const std::vector<const PlayedVersion*>& played)
{
    using enum Measure;
    constexpr std::array shown{Wins, Flawless, Fallen, HealthLeft, Length, Draws};
    Table table{collected(shown, [](Measure measure) { return titleOf(measure); })};
    table.headings.insert(table.headings.begin(), "Variant");
    for (const PlayedVersion* one : played) {
        std::vector<TableCell>& row = table.rows.emplace_back(collected(shown, [&](Measure measure) {
            return TableCell{
                Readout{measure, one->played->isRealTime()}.meanText(estimateOf(*one->played, one->tally, measure))};
        }));
        row.front().link = linkToWins(*one);
        row.insert(row.begin(), {labelOf(*one)});
    }
    return {.title = "By every measure", .table = table};
}

Section whatEachChanges(std::span<const PlayedVersion> variants)
{
    constexpr std::size_t mostLines = 12;
    Table table{{"Variant", "Change"}};
    for (const PlayedVersion& one : variants) {
        if (!one.played)
            continue;
        std::vector<std::string> lines = one.changes;
        if (lines.size() > mostLines) {
            lines.resize(mostLines);
            lines.back() = fmt::format("and {} more", one.changes.size() - mostLines + 1);
        }
        if (lines.empty())
            lines.emplace_back("Nothing");
        for (const std::string& line : lines)
            table.rows.push_back({{&line == &lines.front() ? labelOf(one) : ""}, {line}});
    }
    return {.title = "What each changes", .table = table};
}

Section missesOf(const std::vector<const PlayedVersion*>& played)
{
    Table table{{"Variant", "Its brief", "Found (95% interval)"}};
    for (const PlayedVersion* one : played)
        for (const Ruling& ruling : one->assessment.rulings)
            if (const Readout readout{ruling.criterion.measure, one->assessment.isRealTime}; ruling.isMissed())
                table.rows.push_back({{labelOf(*one)},
                                      {capitalised(toText(ruling.criterion, readout.isRealTime))},
                                      {readout.text(ruling.estimate)}});
    return {.title = "Where a brief is missed", .table = table};
}

void addWarnings(const PlayedVersion& one, Findings& findings)
{
    if (!one.played)
        findings.push_back(
            {.title = labelOf(one) + " was not played", .note = capitalised(one.version.whyUnfit), .isWarning = true});
    else if (const std::string stalls = stalemateWarning(*one.played, one.tally); !stalls.empty())
        findings.push_back(
            {.title = "Battles stall: " + labelOf(one), .note = capitalised(stalls) + '.', .isWarning = true});
}

} // namespace

Result<VariantStudy> compareVariants(std::span<const Version> versions, const Study& study)
{
    const Result<std::vector<ScenarioPtr>> ready = readyTogether(versions, study);
    if (!ready)
        return tl::make_unexpected(ready.error());
    study.expect(ready->size());
    VariantStudy result{study.seed, study.measure,
                        collected(versions, [](const Version& version) { return PlayedVersion{version}; })};
    std::optional<Scorecard> base;
    auto next = ready->begin();
    for (PlayedVersion& one : result.versions) {
        if (!one.version.scenario)
            continue;
        Result<Scorecard> card = scorecardOf(*next++, study);
        Result<Assessment> assessment =
            card.and_then([&](const Scorecard& own) { return assess(*one.version.scenario, study, &own.tally); });
        if (!assessment) {
            assessment.error().message += base ? fmt::format(" (in the variant {})", inQuotes(one.version.name)) : "";
            return tl::make_unexpected(assessment.error());
        }
        one.changes = changesInWords(versions.front().scenario->source(), one.version.scenario->source());
        one.played = card->played;
        one.tally = card->tally;
        one.assessment = std::move(*assessment);
        if (base)
            one.comparison = comparisonOf(*base, *card);
        else
            base = std::move(*card);
    }
    return result;
}

Findings findingsOf(const VariantStudy& study)
{
    std::vector<const PlayedVersion*> played = collected(study.versions, [](const PlayedVersion& one) { return &one; });
    std::erase_if(played, [](const PlayedVersion* one) { return !one->played; });
    Findings findings{sideBySide(played, study.measure)};
    for (const PlayedVersion& one : study.versions)
        addWarnings(one, findings);
    for (const PlayedVersion* one : played)
        if (one->comparison)
            addQuirk(findings, one->comparison->quirk, one->tally.lineup);
    findings.push_back(everyMeasure(played));
    for (Section section : {missesOf(played), whatEachChanges(std::span(study.versions).subspan(1))})
        if (!section.table.value().rows.empty())
            findings.push_back(std::move(section));
    return findings;
}

} // namespace sandtable
