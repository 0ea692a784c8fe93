#pragma once

#include "core/lab/practice/key_parts.h"
#include "core/lab/studies/comparison.h"

namespace sandtable {

/// What practice finds for the party, and what that is worth.
struct PlanStudy {
    /// With the party played by practised.
    ScenarioPtr played;
    std::vector<KeyPart> keyParts;
    /// Tactician, and then practised.
    std::vector<SkillLevel> levels;
    /// The first run that the plan wins and tactician does not; failing that the first that it wins, or else run 0.
    std::uint64_t runToWatch = 0;
    bool isWonByThePlan = false;
    bool isWonByTactician = false;
};

/// The study's own player is passed over.
Result<PlanStudy> studyPlan(const Scenario& scenario, const Study& study);

} // namespace sandtable
