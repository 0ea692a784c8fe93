#pragma once

#include "core/lab/practice/evening_out.h"
#include "core/lab/studies/quirk.h"
#include "core/lab/studies/study.h"
#include "core/lab/studies/variation.h"

namespace sandtable {

struct Sweep {
    static constexpr std::size_t mostPoints = 10'000;

    /// One or two.
    std::vector<Dial> dials;
    /// For each point, with the last dial turning fastest.
    std::vector<Tally> tallies = {};
    /// Each point as it was played, with its plan. Empty if nobody practised, or the sweep was merged from parts.
    std::vector<ScenarioPtr> played = {};
    /// What it is judged by.
    Measure measure = Measure::Wins;

    std::size_t pointCount() const;
    std::vector<double> valuesAt(std::size_t point) const;
    Assignments assignmentsAt(std::size_t point) const;
    /// The points of each row and column, the first dial's first.
    std::vector<VariantLine> lines() const;
};

/// Refuses too many dials or points, and one path given twice.
Result<void> checkSweep(const Sweep& sweep);
/// Where anyone practises, neighbouring points are evened out.
Result<Sweep> runSweep(const Scenario& scenario, std::vector<Dial> dials, const Study& study);
/// The first that any row or column has.
std::optional<Quirk> quirkOf(const Scenario& scenario, const Sweep& sweep);

} // namespace sandtable
