#include "core/lab/findings/measure_findings.h"

#include "core/base/lists.h"
#include "core/lab/findings/tally_text.h"
#include "core/wording/capitals.h"
#include "core/wording/measure_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string Readout::noun() const
{
    // In the order of the Measure enumerators.
    constexpr std::array<const char*, measureCount> nouns{
        "the party's win rate", "the share of flawless wins", "the number fallen", "the party's health left",
        "the battle's length",  "the number of rounds",       "the share of draws"};
    return nouns[indexOf(measure)];
}

std::string Readout::axisTitle() const
{
    if (measure == Measure::Rounds && !isRealTime)
        return titleOf(measure);
    return fmt::format("{}, {}", titleOf(measure), isShare(measure) ? "%" : unitOfChange());
}

std::string Readout::unitOfChange() const
{
    if (isShare(measure))
        return "points";
    if (measure == Measure::Fallen)
        return "units";
    if (isRealTime)
        return "seconds";
    return measure == Measure::Length ? "turns" : "rounds";
}

std::string Readout::meanText(const std::optional<Rate>& estimate) const
{
    return estimate ? valueText(measure, estimate->rate, isRealTime) : "-";
}

std::string Readout::text(const std::optional<Rate>& estimate) const
{
    if (!estimate)
        return "-";
    if (isShare(measure))
        return toText(*estimate);
    if (estimate->isOfOneBattle)
        return meanText(estimate) + " (every battle the same)";
    return fmt::format("{} ({}-{})", meanText(estimate), valueFigure(measure, estimate->low),
                       valueFigure(measure, estimate->high));
}

std::string Readout::differenceText(const Rate& difference) const
{
    if (isShare(measure))
        return sandtable::differenceText(difference);
    return fmt::format("{:+.2f} ({:+.2f} to {:+.2f})", difference.rate, difference.low, difference.high);
}

Datum Readout::datum(const Rate& estimate, std::optional<Link> link) const
{
    if (isShare(measure))
        return datumOf(estimate, std::move(link));
    return {estimate.rate,
            estimate.isOfOneBattle ? std::nullopt : std::optional(std::pair(estimate.low, estimate.high)),
            std::move(link)};
}

Chart Readout::chart(Chart::Kind kind) const
{
    return {.kind = kind, .valueTitle = axisTitle(), .isPercentage = isShare(measure), .series = {{"", Hue::Party}}};
}

std::optional<Criterion> rangeFor(std::span<const Criterion> criteria, Measure measure, const Lineup& lineup,
                                  bool isTheStudysPlayer)
{
    Criterion range{measure};
    for (const Criterion& one : criteria) {
        if (one.measure != measure || !(one.player ? one.player == lineup.player : isTheStudysPlayer))
            continue;
        range.player = one.player ? one.player : range.player;
        range.least = std::max(range.least, one.least);
        if (one.most)
            range.most = std::min(*one.most, range.most.value_or(*one.most));
    }
    const bool isEmpty = range.least && range.most && *range.least > *range.most;
    return (range.least || range.most) && !isEmpty ? std::optional(range) : std::nullopt;
}

std::pair<double, double> bandOf(const Criterion& range)
{
    constexpr double open = std::numeric_limits<double>::infinity();
    const double scale = writtenScaleOf(range.measure);
    return {range.least.value_or(-open) * scale, range.most.value_or(open) * scale};
}

std::string foundText(const Ruling& ruling, bool isRealTime)
{
    if (ruling.isKnown() && !ruling.estimate)
        return "no battle was decided";
    return Readout{ruling.criterion.measure, isRealTime}.text(ruling.estimate);
}

std::string resultText(const Ruling& ruling)
{
    if (!ruling.isKnown())
        return "not yet known";
    return std::string(ruling.isMet() ? "met" : "MISSED") + (ruling.isInDoubt() ? ", narrowly" : "");
}

std::string headlineOf(const Assessment& assessment)
{
    if (assessment.isMet())
        return "The brief is met";
    if (!assessment.isMissed())
        return "The brief is not yet known";
    if (assessment.rulings.size() == 1)
        return "The brief is missed";
    return fmt::format("The brief is missed on {} of its {} lines",
                       std::ranges::count_if(assessment.rulings, &Ruling::isMissed), assessment.rulings.size());
}

std::vector<std::string> linesOf(const Assessment& assessment)
{
    return collected(assessment.rulings, [&](const Ruling& ruling) {
        const Readout readout{ruling.criterion.measure, assessment.isRealTime};
        return fmt::format("{}: {}{}", capitalised(toText(ruling.criterion, readout.isRealTime)), resultText(ruling),
                           ruling.estimate ? ", at " + readout.meanText(ruling.estimate) : "");
    });
}

Section briefSection(const Assessment& assessment)
{
    Table table{{"The brief", "Found (95% interval)", "Result"}};
    table.rows = collected(assessment.rulings, [&](const Ruling& ruling) {
        return std::vector<TableCell>{{capitalised(toText(ruling.criterion, assessment.isRealTime))},
                                      {foundText(ruling, assessment.isRealTime)},
                                      {resultText(ruling)}};
    });
    return {.title = headlineOf(assessment),
            .note = std::ranges::any_of(assessment.rulings, &Ruling::isInDoubt)
                ? "Narrowly means that the limit is within the interval, so other dice could say otherwise."
                : "",
            .table = table,
            .isWarning = assessment.isMissed()};
}

Table briefTable(std::span<const AssessedColumn> columns)
{
    Table table{{"The brief"}};
    for (const auto& [heading, assessment] : columns) {
        table.headings.push_back(heading);
        table.rows.resize(assessment.rulings.size());
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const Ruling& ruling = assessment.rulings[row];
            const Readout readout{ruling.criterion.measure, assessment.isRealTime};
            if (table.rows[row].empty())
                table.rows[row].push_back({capitalised(toText(ruling.criterion, readout.isRealTime))});
            table.rows[row].push_back({fmt::format("{}: {}", readout.meanText(ruling.estimate), resultText(ruling))});
        }
    }
    return table;
}

} // namespace sandtable
