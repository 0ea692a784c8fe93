#pragma once

#include "core/model/encounter.h"
#include "core/scenario/arsenal.h"
#include "core/scenario/strike_odds.h"

namespace sandtable {

/// Where a rule in use is written: `rules.sight`, or `rulebook.rules.sight`.
std::string pathToRule(const Encounter& encounter, std::string_view key);

/// The user's stats, and whether each formula can be read.
Diagnostics checkStatsAndFormulas(const Encounter& encounter);

/// Tries the formulas on every pair of opponents, over a spread of distances, terrain and wounds. The encounter must
/// be valid otherwise. What this misses ends the battle that meets it.
Diagnostics tryFormulas(const Encounter& encounter, const Arsenal& arsenal);

/// Names the units, and shows the formula with their values.
std::string describeFault(const StrikeCalculator& calculator, FormulaKind kind, const Strike& strike);

/// Each expected figure that the rules do not give. A rulebook's attacks are worked out by that rulebook alone.
Diagnostics checkKnownAttacks(const Encounter& encounter, Severity severity);

} // namespace sandtable
