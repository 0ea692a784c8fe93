#pragma once

#include "core/lab/report/revision.h"

namespace sandtable {

struct StudyFindings {
    /// The study's: "Tune".
    std::string name;
    Findings findings;
};

/// A batch with its details, and the post-mortem that was made of it.
struct ExaminedBatch {
    Tally tally;
    Findings findings;
};

/// What a report is to be about, with whatever has been played for it already.
struct ReportOrder {
    ScenarioPtr scenario;
    /// Null for a report with no before and after.
    ScenarioPtr before = {};
    /// It must be of the scenario, with the study's seed, runs and player.
    std::optional<ExaminedBatch> postMortem = {};
    /// Of the scenario.
    std::vector<StudyFindings> studies = {};
    /// The study of `before` that proposed the scenario.
    std::optional<StudyFindings> proposer = {};
};

/// All that a report says. Only `revision` and `proposer` speak of an earlier encounter.
struct Report {
    ScenarioPtr played;
    std::uint64_t seed = 1;
    ExaminedBatch postMortem = {};
    /// It has no rulings if there is no brief.
    Assessment assessment = {};
    std::vector<StudyFindings> studies = {};
    std::optional<Revision> revision = {};
    std::optional<StudyFindings> proposer = {};
};

/// Plays whatever the order lacks, and adds that to the progress expected.
Result<Report> reportOn(const ReportOrder& order, const Study& study);

} // namespace sandtable
