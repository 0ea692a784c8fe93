#include "core/content/strike_odds.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

struct StrikeStats {
    int power;
    int evade;
    int mind;
};

StrikeStats statsFor(DamageType type, const Stats& stats)
{
    if (type == DamageType::Magical)
        return {stats.magicPower, stats.magicEvade, stats.attunement};
    return {stats.physicalPower, stats.physicalEvade, stats.courage};
}

// 100 x 1.15 is 114.99999999999999 in binary, and the designer means 115.
int wholeDamage(double amount)
{
    constexpr double tolerance = 1e-9;
    return static_cast<int>(std::floor(std::max(0.0, amount) + tolerance));
}

} // namespace

Forecast strikeOdds(const Rules& rules, const UnitSpec& attacker, const UnitSpec& target)
{
    const Weapon& weapon = attacker.weapon;
    const StrikeStats mine = statsFor(weapon.damageType, attacker.stats);
    const StrikeStats theirs = statsFor(weapon.damageType, target.stats);

    const double edge = std::max(0, mine.mind - theirs.mind) / static_cast<double>(rules.mindDivisor);
    const double percent =
        std::min(std::max(rules.baseHitChance - theirs.evade + edge, rules.minHitChance), rules.maxHitChance);

    const int resisted = std::max(0, theirs.mind - mine.mind) / rules.mindDivisor;
    const int damage = wholeDamage((mine.power + weapon.power) * weapon.multiplier - resisted);
    return {{rollsToHit(rules) ? percent : 100}, damage, wholeDamage(damage * rules.criticalMultiplier)};
}

} // namespace sandtable
