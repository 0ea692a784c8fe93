#pragma once

#include "core/lab/studies/study.h"

namespace sandtable {

/// A batch with each run's result kept, to set against others on the same seeds.
struct Scorecard {
    /// As it was played, with its plans.
    ScenarioPtr played;
    Measure measure = Measure::Wins;
    Tally tally = {};
    /// By run.
    std::vector<bool> wins = {};
    /// By run, for a measure other than wins.
    std::vector<std::optional<std::uint32_t>> scores = {};

    std::optional<std::uint32_t> scoreAt(std::size_t run) const;
};

/// Readies the scenario and plays it, by the study's measure.
Result<Scorecard> scorecardOf(const ScenarioPtr& scenario, const Study& study);

/// The second's mean less the first's, with the 95% interval that pairing their runs gives. Empty if either has no
/// battle with the measure, or if one's length is in turns and the other's in seconds.
std::optional<Rate> pairedDifference(const Scorecard& first, const Scorecard& second);

} // namespace sandtable
