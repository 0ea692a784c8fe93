#pragma once

#include "core/base/dice.h"
#include "core/content/specs.h"

namespace sandtable {

/// What one hit of an attack would do.
struct Forecast {
    Chance hitChance;
    int damage = 0;
    int criticalDamage = 0;
};

/// The strike formulas. They read nothing that changes in a battle, so a Scenario tabulates them.
Forecast strikeOdds(const Rules& rules, const UnitSpec& attacker, const UnitSpec& target);

} // namespace sandtable
