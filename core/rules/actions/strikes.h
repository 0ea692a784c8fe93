#pragma once

#include "core/rules/command.h"
#include "core/rules/perception/sight.h"
#include "core/rules/world.h"

#include <vector>

namespace sandtable {

/// The two as they are now. A target that is out of range is taken to be at the nearest distance that is in it.
Strike strikeBetween(const World& world, UnitId attacker, UnitId target);

/// The same, were they on those cells.
Strike strikeBetween(const World& world, UnitId attacker, Cell from, UnitId target, Cell at);

inline bool isTabulated(const World& world, UnitId attacker, UnitId target)
{
    return world.scenario().hasOddsTable() && !world.isAltered(attacker) && !world.isAltered(target);
}

/// The one source of a strike's figures, for tooltips, the AI and the dice.
inline const Forecast& forecast(const World& world, UnitId attacker, Cell from, UnitId target, Cell at)
{
    if (isTabulated(world, attacker, target)) [[likely]]
        return world.scenario().odds(attacker, target);
    return world.calculator().forecast(strikeBetween(world, attacker, from, target, at));
}

inline const Forecast& forecast(const World& world, UnitId attacker, UnitId target)
{
    return forecast(world, attacker, world.cellOf(attacker), target, world.cellOf(target));
}

/// Were the target on plain floor.
const Forecast& forecastOnFloor(const World& world, UnitId attacker, UnitId target);

/// Of one whole attack, exactly. Empty where there are too many outcomes to count, or a formula fails.
std::optional<Chance> chanceToKnockOut(const World& world, Strike strike);

/// For a battle that a formula has ended: which formula, for whom, and with what values.
Diagnostic formulaFaultOf(const World& world);

/// Whether the rules and its mood let the target of an attack strike back; the clock adds whether it is in range.
bool wouldCounter(const World& world, UnitId target, UnitId attacker);

/// How many ordinary hits must land to knock the target out; empty if they do no damage.
std::optional<int> hitsToKnockOut(const World& world, UnitId attacker, UnitId target);

/// Why the attacker, standing on `from`, could not strike at the cell. It still blocks sight where it really is.
inline std::optional<Refusal> checkAim(const World& world, UnitId attacker, Cell from, Cell at)
{
    const Weapon& weapon = world.spec(attacker).weapon;
    const int distance = world.grid().distance(from, at);
    if (distance > weapon.maxRange)
        return Refusal::TooFar;
    if (distance < weapon.minRange)
        return Refusal::TooNear;
    if (!canSee(world, from, at))
        return Refusal::NoLineOfSight;
    return std::nullopt;
}

/// Why the target could not be struck from anywhere.
inline std::optional<Refusal> checkVictim(const World& world, UnitId attacker, UnitId target)
{
    if (target == attacker)
        return Refusal::TargetIsSelf;
    if (world.isStanding(target))
        return std::nullopt;
    if (world.isAway(target))
        return Refusal::UnitAway;
    return world.isFaceDown(target) ? Refusal::TargetFaceDown : Refusal::TargetKnockedOut;
}

inline std::optional<Refusal> checkTarget(const World& world, UnitId attacker, Cell from, UnitId target)
{
    if (const auto refusal = checkVictim(world, attacker, target))
        return refusal;
    return checkAim(world, attacker, from, world.cellOf(target));
}

/// A move and a strike together, in tiles.
inline int threatRange(const World& world, UnitId unit)
{
    return world.movementOf(unit) + world.spec(unit).weapon.maxRange;
}

/// Whom the unit could strike from where it is, allies included, in list order.
std::vector<UnitId> targetsOf(const World& world, UnitId attacker);
/// The open cells that the unit could strike at from `from`, by y and then x.
std::vector<Cell> cellsInRange(const World& world, UnitId attacker, Cell from);

struct HitRollResult {
    bool hits = false;
    /// Empty when the result was forced, or the roll does not count.
    std::optional<Roll> roll;
};

/// Uses up one of the attacker's rolls, and any result that has been forced.
HitRollResult rollToHit(World& world, UnitId attacker, const Forecast& odds, bool counts);
/// Rolls and deals each hit of one attack.
void resolveAttack(World& world, UnitId attacker, UnitId target, Events& events);

} // namespace sandtable
