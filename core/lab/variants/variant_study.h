#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/assessment.h"
#include "core/lab/studies/comparison.h"

namespace sandtable {

/// An encounter, or one of its variants, to be set beside the others.
struct Version {
    /// Empty for the encounter itself.
    std::string name;
    /// Null for a variant that cannot be played.
    ScenarioPtr scenario;
    std::string whyUnfit = {};
};

struct PlayedVersion {
    Version version;
    /// In words.
    std::vector<std::string> changes = {};
    /// With its plans. Null, and the rest empty, for a variant that cannot be played.
    ScenarioPtr played = {};
    Tally tally = {};
    /// Against its own brief, which a variant may change like anything else.
    Assessment assessment = {};
    /// With the encounter itself as the first.
    std::optional<Comparison> comparison = {};
};

struct VariantStudy {
    std::uint64_t seed = 1;
    Measure measure = Measure::Wins;
    /// The encounter itself is the first.
    std::vector<PlayedVersion> versions = {};
};

/// Plays each on the same seeds. The first is the encounter itself, and must have a scenario.
Result<VariantStudy> compareVariants(std::span<const Version> versions, const Study& study);

Findings findingsOf(const VariantStudy& study);

} // namespace sandtable
