#include "core/rules/actions/strikes.h"

#include "core/model/limits.h"

namespace sandtable {

namespace {

// With any roll that its subjects share at its mean.
Scene useOn(const World& world, UnitId user, ActionId action, UnitId subject)
{
    Scene scene{.self = user, .other = subject, .action = action};
    if (const std::optional<FormulaId> shared = world.arsenal()[action].sharedRoll)
        scene.rolled = wholeAmount(valueIn(world, *shared, scene).value_or(0));
    return scene;
}

} // namespace

ActionId weaponAt(const World& world, UnitId unit, int distance)
{
    const std::vector<ActionId>& weapons = world.scenario().unit(unit).weapons;
    for (const ActionId weapon : weapons.size() > 1 ? std::span(weapons) : std::span<const ActionId>())
        if (const AbilitySpec& spec = world.arsenal()[weapon].spec;
            distance >= spec.minRange && distance <= spec.maxRange)
            return weapon;
    return weapons.front();
}

std::optional<Refusal> checkAimOfAny(const World& world, UnitId attacker, Cell from, Cell at)
{
    const ActionId weapon = weaponAgainst(world, attacker, from, world.footprintAt(at, attacker));
    return checkAim(world, attacker, world.arsenal()[weapon].weapon.value(), from, at);
}

bool isTooHigh(const World& world, UnitId attacker, int reach, Footprint from, Footprint at)
{
    return reach == 1 && !world.spec(attacker).mobility.flies
        && std::abs(world.grid().heightOf(from) - world.grid().heightOf(at)) > world.rules().board.meleeHeight;
}

std::optional<Refusal> checkAim(const World& world, UnitId attacker, const Weapon& weapon, Cell from, Footprint at,
                                std::optional<UnitId> target)
{
    const Footprint own = world.footprintOf(attacker, from);
    const int distance = world.grid().distance(own, at);
    if (distance > weapon.maxRange)
        return Refusal::TooFar;
    if (distance < weapon.minRange)
        return Refusal::TooNear;
    if (isTooHigh(world, attacker, weapon.maxRange, own, at))
        return Refusal::TooHigh;
    if (weapon.needsSight && world.rules().board.needsSight && !canSee(world, {own, at, attacker, target}))
        return Refusal::NoLineOfSight;
    return std::nullopt;
}

Strike strikeBetween(const World& world, UnitId attacker, UnitId target)
{
    const Placing placing{world.cellOf(attacker), world.cellOf(target)};
    return strikeIn(world, attackFrom(world, attacker, placing.self, target, placing.other), placing);
}

Strike strikeOf(const World& world, UnitId user, ActionId action, UnitId subject)
{
    return strikeIn(world, useOn(world, user, action, subject), {world.cellOf(user), world.cellOf(subject)});
}

const Forecast& forecast(const World& world, UnitId user, ActionId action, UnitId subject)
{
    return *quoteOf(world, useOn(world, user, action, subject), {world.cellOf(user), world.cellOf(subject)}).odds;
}

const Forecast& forecastOnFloor(const World& world, UnitId attacker, UnitId target)
{
    if (isTabulated(world, attacker, target))
        return world.scenario().odds(attacker, target);
    const Placing placing{world.cellOf(attacker), world.cellOf(target)};
    return forecastOnFloor(world, attackFrom(world, attacker, placing.self, target, placing.other), placing);
}

bool expectsCounter(const World& world, UnitId target, UnitId attacker, Cell from)
{
    if (!world.rules().counterAttacks || !world.spec(target).counters || !world.isFighter(target)
        || world.isStunned(target) || world.sideOf(target) == world.sideOf(attacker))
        return false;
    if (world.scenario().hasPlainSight())
        return !checkAim(world, target, world.cellOf(target), from);
    const Footprint at = world.footprintOf(attacker, from);
    const Action& answer = world.arsenal()[weaponAgainst(world, target, world.cellOf(target), at)];
    return !checkAim(world, target, answer.weapon.value(), world.cellOf(target), at, attacker);
}

std::optional<Refusal> checkLunge(const World& world, UnitId attacker, const Weapon& weapon, Point targetPoint,
                                  Cell targetCell)
{
    const std::int64_t distance = squaredDistance(world.pointOf(attacker), targetPoint);
    if (distance > squared(fineLength(weapon.maxRange + world.spec(attacker).pace.lunge)))
        return Refusal::TooFar;
    // Half a tile of slack, as units are seldom on tiles' centres. Nothing is too near for a range of 1.
    if (weapon.minRange > 1 && distance < squared(fineLength(weapon.minRange - 0.5)))
        return Refusal::TooNear;
    return !weapon.needsSight || !world.rules().board.needsSight || canSee(world, world.cellOf(attacker), targetCell)
        ? std::nullopt
        : std::optional(Refusal::NoLineOfSight);
}

ActionId chooseWeapon(const World& world, const Attack& order)
{
    const std::vector<ActionId>& weapons = world.scenario().unit(order.unit).weapons;
    if (order.weapon)
        return weapons[std::min(indexOf(*order.weapon), weapons.size() - 1)];
    for (const ActionId weapon : weapons)
        if (const Action& action = world.arsenal()[weapon]; !checkCosts(world, order.unit, action.costs)
            && !checkReach(world, order.unit, action.weapon.value(), order.target))
            return weapon;
    return weaponAt(world, order.unit, world.distance(order.unit, order.target));
}

std::optional<int> hitsToKnockOut(const World& world, UnitId attacker, UnitId target)
{
    const int damage = forecast(world, attacker, target).damage;
    return damage > 0 ? std::optional((world.healthLeft(target) + damage - 1) / damage) : std::nullopt;
}

std::vector<UnitId> targetsOf(const World& world, UnitId attacker)
{
    std::vector<UnitId> targets;
    if (!world.isStanding(attacker))
        return targets;
    for (const UnitId target : world.scenario().unitIds())
        if (!checkTarget(world, attacker, world.cellOf(attacker), target))
            targets.push_back(target);
    return targets;
}

std::vector<Cell> cellsAbout(const World& world, Cell from, int range)
{
    return world.grid().openCellsAround(from, range + (world.scenario().hasLargeUnits() ? 2 * limits::unitSize : 0));
}

std::vector<Cell> cellsInRange(const World& world, UnitId attacker, Cell from)
{
    std::vector<Cell> cells = cellsAbout(world, from, world.scenario().unit(attacker).longestRange);
    std::erase_if(cells, [&](Cell cell) { return checkAim(world, attacker, from, cell).has_value(); });
    return cells;
}

} // namespace sandtable
