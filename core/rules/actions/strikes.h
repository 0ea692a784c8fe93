#pragma once

#include "core/rules/command.h"
#include "core/rules/perception/sight.h"
#include "core/rules/quote.h"
#include "core/rules/resources.h"
#include "core/rules/world.h"

#include <vector>

namespace sandtable {

// Who can strike whom, and with what odds. performance.h carries strikes out.

/// The unit's first weapon whose range holds that distance, or failing that its first.
ActionId weaponAt(const World& world, UnitId unit, int distance);

/// The same at the distance that there would be between the two.
inline ActionId weaponAgainst(const World& world, UnitId unit, Cell from, Footprint at)
{
    return weaponAt(world, unit, world.grid().distance(world.footprintOf(unit, from), at));
}

/// An attack with that weapon, were the two on those cells.
inline Scene attackFrom(const World& world, UnitId attacker, Cell from, UnitId target, Cell at)
{
    return {.self = attacker,
            .other = target,
            .action = weaponAgainst(world, attacker, from, world.footprintOf(target, at))};
}
/// The two as they are now, with that weapon.
Strike strikeBetween(const World& world, UnitId attacker, UnitId target);
/// Of a weapon or an ability, as the two are now.
Strike strikeOf(const World& world, UnitId user, ActionId action, UnitId subject);

inline bool isTabulated(const World& world, UnitId attacker, UnitId target)
{
    return world.scenario().hasOddsTable() && !world.isAltered(attacker) && !world.isAltered(target);
}

/// The one source of a strike's figures, for tooltips, the AI and the dice.
inline const Forecast& forecast(const World& world, UnitId attacker, Cell from, UnitId target, Cell at)
{
    if (isTabulated(world, attacker, target)) [[likely]]
        return world.scenario().odds(attacker, target);
    return *quoteOf(world, attackFrom(world, attacker, from, target, at), {from, at}).odds;
}

inline const Forecast& forecast(const World& world, UnitId attacker, UnitId target)
{
    return forecast(world, attacker, world.cellOf(attacker), target, world.cellOf(target));
}

/// Were the target on plain floor.
const Forecast& forecastOnFloor(const World& world, UnitId attacker, UnitId target);

/// Of one hit of a weapon or an ability. An ability's "damage" is its lead's amount, whatever that does.
const Forecast& forecast(const World& world, UnitId user, ActionId action, UnitId subject);

/// Whether the target of an attack from that cell would strike back by the rule of counter-attacks, as far as can be
/// told without trying it.
bool expectsCounter(const World& world, UnitId target, UnitId attacker, Cell from);

/// How many ordinary hits must land to knock the target out; empty if they do no damage.
std::optional<int> hitsToKnockOut(const World& world, UnitId attacker, UnitId target);

/// What a range of 1 cannot reach: a unit that is too far up or down. `reach` is the longest range.
bool isTooHigh(const World& world, UnitId attacker, int reach, Footprint from, Footprint at);

/// Why the attacker's weapon could not strike, were it on `from` and the target on `at`.
std::optional<Refusal> checkAim(const World& world, UnitId attacker, const Weapon& weapon, Cell from, Footprint at,
                                std::optional<UnitId> target);

/// The same for whatever is on a cell. With plain sight, the attacker still blocks it where it really is.
inline std::optional<Refusal> checkAim(const World& world, UnitId attacker, const Weapon& weapon, Cell from, Cell at)
{
    if (!world.scenario().hasPlainSight()) [[unlikely]]
        return checkAim(world, attacker, weapon, from, world.footprintAt(at, attacker), world.occupant(at));
    const int distance = world.grid().distance(from, at);
    if (distance > weapon.maxRange)
        return Refusal::TooFar;
    if (distance < weapon.minRange)
        return Refusal::TooNear;
    if (weapon.needsSight && !canSee(world, from, at))
        return Refusal::NoLineOfSight;
    return std::nullopt;
}

/// The same for any of the attacker's weapons.
std::optional<Refusal> checkAimOfAny(const World& world, UnitId attacker, Cell from, Cell at);

inline std::optional<Refusal> checkAim(const World& world, UnitId attacker, Cell from, Cell at)
{
    if (world.scenario().hasMechanics()) [[unlikely]]
        return checkAimOfAny(world, attacker, from, at);
    return checkAim(world, attacker, world.spec(attacker).weapon, from, at);
}

/// Real time: range and sight between two places, as asked when an attack begins and again when it lands.
std::optional<Refusal> checkLunge(const World& world, UnitId attacker, const Weapon& weapon, Point targetPoint,
                                  Cell targetCell);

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

/// Under either clock: why the weapon could not strike the target from where the two are.
inline std::optional<Refusal> checkReach(const World& world, UnitId attacker, const Weapon& weapon, UnitId target)
{
    if (const auto refusal = checkVictim(world, attacker, target))
        return refusal;
    return world.scenario().isRealTime()
        ? checkLunge(world, attacker, weapon, world.pointOf(target), world.cellOf(target))
        : checkAim(world, attacker, weapon, world.cellOf(attacker), world.cellOf(target));
}

/// The weapon that the order names or, with none named, the first that can be paid for and reaches; else the first.
ActionId chooseWeapon(const World& world, const Attack& order);

inline ActionId weaponFor(const World& world, const Attack& order)
{
    const std::vector<ActionId>& weapons = world.scenario().unit(order.unit).weapons;
    return weapons.size() == 1 ? weapons.front() : chooseWeapon(world, order);
}

/// Under either clock: its weapon, the cost and the reach.
inline std::optional<Refusal> checkAttackOrder(const World& world, const Attack& order)
{
    if (order.weapon && indexOf(*order.weapon) >= world.scenario().unit(order.unit).weapons.size())
        return Refusal::NoSuchWeapon;
    const Action& action = world.arsenal()[weaponFor(world, order)];
    const auto refusal = checkCosts(world, order.unit, action.costs);
    return refusal ? refusal : checkReach(world, order.unit, *action.weapon, order.target);
}

/// A move and a strike together, in tiles.
inline int threatRange(const World& world, UnitId unit)
{
    return world.movementOf(unit) + world.scenario().unit(unit).longestRange;
}

/// Whom the unit could strike from where it is, allies included, in list order.
std::vector<UnitId> targetsOf(const World& world, UnitId attacker);
/// Every open cell that could be in that range of a unit on `from`, whatever the sizes, and some more.
std::vector<Cell> cellsAbout(const World& world, Cell from, int range);
/// The open cells that the unit could strike at from `from`, by y and then x.
std::vector<Cell> cellsInRange(const World& world, UnitId attacker, Cell from);

} // namespace sandtable
