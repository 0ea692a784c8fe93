#pragma once

#include "core/rules/actions/abilities.h"

#include <string>

namespace sandtable {

/// "heal, range 0-3, area 1, gives regrowth".
std::string abilitySummary(const Scenario& scenario, AbilityId ability);
/// "ready", "2 uses left", "ready in 3 turns" or "used up".
std::string readinessText(const World& world, UnitId unit, AbilityId ability);
/// What it would do to each unit that it would act on, with their names.
std::string castText(const World& world, const Cast& cast);
/// A line for each of the unit's statuses, with what it does and the time left.
std::vector<std::string> statusLines(const World& world, UnitId unit);
/// Empty for a refusal that is the same for any command.
std::string describeCastRefusal(const World& world, UnitId unit, AbilityId ability, Tile tile, Refusal refusal);

} // namespace sandtable
