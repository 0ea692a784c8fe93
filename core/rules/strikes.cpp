#include "core/rules/strikes.h"

#include "core/rules/hostility.h"
#include "core/rules/wounds.h"

namespace sandtable {
namespace {

void resolveHit(World& world, UnitId attacker, UnitId target, Events& events)
{
    const Forecast& odds = forecast(world, attacker, target);
    Dice& dice = world.mutableUnit(attacker).dice;
    // A forced result still uses up its roll, so the attacker's later luck is the same with and without it.
    std::optional<Roll> roll = dice.roll();
    bool hits = roll->passes(odds.hitChance);
    if (!rollsToHit(world.rules()))
        roll.reset();
    if (std::vector<bool>& forced = world.mutableState().forcedRolls; !forced.empty()) {
        hits = forced.front();
        forced.erase(forced.begin());
        roll.reset();
    }
    const Chance criticalChance{world.rules().criticalChance};
    const bool critical = criticalChance.percent > 0 && dice.roll().passes(criticalChance);
    if (!hits) {
        world.report(events, Missed{attacker, target, odds.hitChance, roll});
        return;
    }
    const int amount = critical ? odds.criticalDamage : odds.damage;
    wound(world, target, Hit{attacker, target, amount, 0, odds.hitChance, roll, critical}, events);
}

} // namespace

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

std::vector<Cell> cellsInRange(const World& world, UnitId attacker, Cell from)
{
    std::vector<Cell> cells = world.grid().openCellsAround(from, world.spec(attacker).weapon.maxRange);
    std::erase_if(cells, [&](Cell cell) { return checkAim(world, attacker, from, cell).has_value(); });
    return cells;
}

void resolveAttack(World& world, UnitId attacker, UnitId target, Events& events)
{
    for (int hit = 0; hit < world.spec(attacker).weapon.hits; ++hit)
        resolveHit(world, attacker, target, events);
    provoke(world, target, attacker, events);
}

} // namespace sandtable
