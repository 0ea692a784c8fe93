#pragma once

#include "core/rules/actions/abilities.h"

#include <string>

namespace sandtable {

/// "Heals and gives regrowth, range 3, area 1" or, where it is built of parts, its sentences. For a weapon too.
std::string abilitySummary(const Scenario& scenario, ActionId ability);
/// "ready", "2 uses left", "ready in 3 turns", "short of mana" or "used up". For a weapon too.
std::string readinessText(const World& world, UnitId unit, ActionId ability);
/// "3 mana and 2 actions"; empty for the usual one action.
std::string priceText(const Arsenal& arsenal, const Costs& costs);
/// "it costs 3 mana, and Ada has 1"; empty if it can pay.
std::string shortfallText(const World& world, UnitId unit, const Costs& costs);
/// "mana 3/10", for each of the unit's resources that is worth showing.
std::vector<std::string> resourceLines(const World& world, UnitId unit);
/// "thorns: When hit ...", for each trait that it has now, and its weapons', but not those of `rules.traits`.
std::vector<std::string> traitLines(const World& world, UnitId unit);
/// What it would do to each unit that it would act on, with their names.
std::string castText(const World& world, const Cast& cast);
/// A line for each of the unit's statuses, with what it does and the time left.
std::vector<std::string> statusLines(const World& world, UnitId unit);
/// Empty for a refusal that is the same for any command.
std::string describeCastRefusal(const World& world, UnitId unit, ActionId ability, Tile tile, Refusal refusal);

} // namespace sandtable
