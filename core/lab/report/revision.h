#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/assessment.h"

namespace sandtable {

/// An encounter before and after a change, played on the same dice. Each pair has before and then after.
struct Revision {
    struct Shift {
        Measure measure = Measure::Wins;
        /// Empty where no battle has the measure.
        std::array<std::optional<Rate>, 2> means = {};
        /// After less before. Empty where the two cannot be compared.
        std::optional<Rate> change = {};
    };

    std::array<ScenarioPtr, 2> played;
    std::array<Tally, 2> tallies = {};
    /// In the designer's words.
    std::vector<std::string> changes = {};
    /// In the order of the Measure enumerators.
    std::vector<Shift> shifts = {};
    /// Both are against the later encounter's brief.
    std::array<Assessment, 2> assessments = {};
};

/// Each is readied as a batch of it alone would be, so its figures are that batch's. It adds to the progress expected.
Result<Revision> revisionOf(const ScenarioPtr& before, const ScenarioPtr& after, const Study& study);
/// The brief, if there is one, and the measures.
Findings findingsOf(const Revision& revision);

} // namespace sandtable
