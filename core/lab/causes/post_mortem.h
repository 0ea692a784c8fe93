#pragma once

#include "core/lab/causes/inquest.h"

namespace sandtable {

struct PostMortemOptions {
    /// Above 0, the batch is played to this precision, as by `measureToPrecision`.
    double margin = 0;
    bool triesCauses = true;
    /// Gets every run of the batch.
    RunSink sink = {};
};

/// A batch with all its counts, and the trials of what may cause its losses.
struct PostMortem {
    /// With its player and plans.
    ScenarioPtr played;
    std::uint64_t seed = 1;
    Tally tally;
    std::optional<Inquest> inquest = {};
};

/// It adds its own battles to the progress that is expected.
Result<PostMortem> postMortemOf(const ScenarioPtr& scenario, const Study& study, const PostMortemOptions& options = {});

/// All of it, opening with the main findings.
Findings findingsOf(const PostMortem& postMortem);
/// For where nothing can be clicked: each main finding names the first of its battles, by run and step.
Findings withFirstBattles(Findings findings, const PostMortem& postMortem, const Study& study);

} // namespace sandtable
