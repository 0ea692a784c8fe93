#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/assessment.h"

// Any measure, and any brief, as text, charts and tables.
namespace sandtable {

/// A measure with the clock that gives a length its unit.
struct Readout {
    Measure measure = Measure::Wins;
    bool isRealTime = false;

    /// "the party's win rate", "the battle's length".
    std::string noun() const;
    /// "Party wins, %", "Length, turns".
    std::string axisTitle() const;
    /// "points", "turns".
    std::string unitOfChange() const;
    /// "62.0%", "8.4 rounds"; "-" for none.
    std::string meanText(const std::optional<Rate>& estimate) const;
    /// The same with its interval: "62.0% (59.0-65.0)".
    std::string text(const std::optional<Rate>& estimate) const;
    /// "+4.2 (+1.0 to +7.4)", in `unitOfChange`.
    std::string differenceText(const Rate& difference) const;
    /// A share as a percentage, and any other as it is.
    Datum datum(const Rate& estimate, std::optional<Link> link = {}) const;
    /// With its value axis, and one empty series.
    Chart chart(Chart::Kind kind) const;
};

/// What the criteria together allow of that measure, for battles of that lineup. Empty if they say nothing of it.
std::optional<Criterion> rangeFor(std::span<const Criterion> criteria, Measure measure, const Lineup& lineup,
                                  bool isTheStudysPlayer = true);
/// For `Chart::expected`.
std::pair<double, double> bandOf(const Criterion& range);

/// With its interval.
std::string foundText(const Ruling& ruling, bool isRealTime);
/// "met", "MISSED" or "not yet known".
std::string resultText(const Ruling& ruling);
/// "The brief is met", "The brief is missed on 2 of its 3 lines", "The brief is not yet known".
std::string headlineOf(const Assessment& assessment);
/// One for each criterion: "Careless wins at least 40%: met, at 52.1%".
std::vector<std::string> linesOf(const Assessment& assessment);
/// A row for each criterion. It is a warning if one is missed.
Section briefSection(const Assessment& assessment);

/// A column's heading, and an assessment against the same criteria as the other columns.
using AssessedColumn = std::pair<std::string, Assessment>;
/// A row for each criterion, and a column for each version of the encounter.
Table briefTable(std::span<const AssessedColumn> columns);

} // namespace sandtable
