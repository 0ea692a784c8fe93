#pragma once

#include "core/play/report.h"
#include "core/rules/world.h"

#include <string>

namespace sandtable {

/// "Hold gate (2 of 3 rounds)". A combination lists its parts.
std::string objectiveText(const World& world, std::size_t aim);

/// "rear arrives in 2 rounds"; empty once all of it has.
std::string waveText(const World& world, std::size_t wave);
/// Who fell, in a sentence to a line. Empty unless the battle ended on a lost objective.
std::string whyObjectiveIsLost(const Scenario& scenario, const BattleReport& report);

} // namespace sandtable
