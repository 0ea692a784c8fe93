#pragma once

#include "core/lab/causes/suspect.h"
#include "core/lab/studies/study.h"

namespace sandtable {

/// The encounter without one suspect, played on the same dice as with it.
struct CauseTrial {
    Suspect suspect;
    /// "without Grum".
    std::string change;
    ScenarioPtr played;
    std::uint64_t runs = 0;
    /// By the inquest's measure, with the suspect and without it.
    Rate before = {};
    Rate after = {};
    /// The second less the first, paired.
    Rate difference = {};
    /// The same, with the sign that makes what is better for the party more.
    double gain = 0;
    /// The gain is too wide for chance, even among so many trials, and large enough to matter.
    bool isCause = false;
    /// How well it explains the result. It is only for ranking.
    double weight = 0;
    /// The first run that goes better for the party.
    std::optional<std::uint64_t> turnedRun = {};
};

/// What experiments say of why the party loses.
struct Inquest {
    /// The study's, unless that has nothing to explain or no trial moves it. With Rounds, more is better: it is how
    /// long a party lasts that cannot win.
    Measure measure = Measure::Wins;
    /// Causes first, with the best account at the front.
    std::vector<CauseTrial> trials = {};
    /// Suspects for which there was no room.
    std::size_t untried = 0;
};

/// `played` is ready, and the tally is its batch, with a chronicle. It fails if it is stopped, or an agent does.
Result<Inquest> holdInquest(const ScenarioPtr& played, const Tally& tally, const Study& study);

/// Whether a trial gains by lowering it.
bool isAnIll(Measure measure);

} // namespace sandtable
