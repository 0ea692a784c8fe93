#pragma once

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

    std::size_t pointCount() const;
    std::vector<double> valuesAt(std::size_t point) const;
    Assignments assignmentsAt(std::size_t point) const;
};

/// Refuses too many dials or points, and one path given twice.
Result<void> checkSweep(const Sweep& sweep);
Result<Sweep> runSweep(const Scenario& scenario, std::vector<Dial> dials, const Study& study);
/// The first that any row or column has.
std::optional<Quirk> quirkOf(const Scenario& scenario, const Sweep& sweep);

} // namespace sandtable
