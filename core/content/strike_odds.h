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

inline bool rollsToHit(const Rules& rules)
{
    return rules.hitRoll == HitRoll::Single || (rules.hitRoll == HitRoll::Automatic && rules.clock == ClockKind::Turns);
}

/// The strike formulas. They read nothing that changes in a battle, so a Scenario tabulates them.
Forecast strikeOdds(const Rules& rules, const UnitSpec& attacker, const UnitSpec& target);

} // namespace sandtable
