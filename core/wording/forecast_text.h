#pragma once

#include "core/rules/world.h"
#include "core/scenario/strike_odds.h"

#include <string>

namespace sandtable {

/// "9", or "2-12" with dice.
std::string damageText(const Forecast& odds);

/// "85% for 9", or "85% for 2-12, 2 hits". The chance is the true one.
std::string forecastText(const World& world, UnitId attacker, UnitId target);
std::string forecastText(const World& world, const Strike& strike);

/// The formula with its values filled in, and each step from there to the figure that the rules use.
std::string workingText(const World& world, FormulaKind kind, const Strike& strike);

/// "31.5% to KO"; empty where there are too many outcomes to count.
std::string knockOutText(const World& world, UnitId attacker, UnitId target, std::optional<ActionId> weapon = {});

/// A line for the hit, the damage, any critical hit, each modifier and the chance of a KO.
std::string fullForecastText(const World& world, UnitId attacker, UnitId target, std::optional<ActionId> weapon = {});

} // namespace sandtable
