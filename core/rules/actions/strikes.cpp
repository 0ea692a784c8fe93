#include "core/rules/actions/strikes.h"

#include "core/model/field_path.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/wounds.h"
#include "core/rules/perception/hostility.h"
#include "core/scenario/formula_checks.h"

#include <cmath>

namespace sandtable {
namespace {

void resolveHit(World& world, UnitId attacker, UnitId target, Events& events)
{
    const Forecast& odds = forecast(world, attacker, target);
    if (odds.fault) {
        // Nothing that follows a knock-out can change the battle, and a formula may well divide by the health left.
        if (world.isStanding(target))
            world.mutableState().faultyStrike = {attacker, target};
        return;
    }
    Luck luck = world.luckOf(attacker);
    const auto [hits, roll] = rollToHit(world, attacker, odds, rollsToHit(world.rules()));
    // A miss uses up the roll too, but nothing hangs on it.
    const bool critical = odds.criticalChance.percent > 0 && luck.passes(hits ? odds.criticalChance : Chance{});
    if (!hits) {
        world.report(events, Missed{attacker, target, odds.shownChance, roll});
        return;
    }
    const auto [amount, pips] = odds.rollsDice
        ? world.calculator().rollDamage(strikeBetween(world, attacker, target), critical, luck)
        : StrikeCalculator::DamageRoll{critical ? odds.criticalDamage : odds.damage, 0};
    wound(world, target, Hit{attacker, target, amount, 0, odds.shownChance, roll, critical, pips}, events);
}

} // namespace

HitRollResult rollToHit(World& world, UnitId attacker, const Forecast& odds, bool counts)
{
    Luck luck = world.luckOf(attacker);
    std::vector<bool>& forced = world.mutableState().forcedRolls;
    // A forced result still uses up its roll, so the attacker's later luck is the same with and without it.
    const Chance chance = forced.empty() ? odds.shownChance : Chance{};
    const Roll roll =
        world.rules().hitRoll == HitRoll::AverageOfTwo ? luck.rollTwiceAgainst(chance) : luck.rollAgainst(chance);
    if (forced.empty())
        return {roll.passes(odds.shownChance), counts ? std::optional(roll) : std::nullopt};
    const bool hits = forced.front();
    forced.erase(forced.begin());
    return {hits, std::nullopt};
}

Strike strikeBetween(const World& world, UnitId attacker, UnitId target)
{
    return strikeBetween(world, attacker, world.cellOf(attacker), target, world.cellOf(target));
}

Strike strikeBetween(const World& world, UnitId attacker, Cell from, UnitId target, Cell at)
{
    const auto on = [&](UnitId unit, Cell cell) {
        return Combatant{&world.spec(unit), world.unit(unit).wounds, &world.grid().terrainAt(cell), world.stats(unit)};
    };
    const Weapon& weapon = world.spec(attacker).weapon;
    return {on(attacker, from), on(target, at),
            std::clamp(world.grid().distance(from, at), weapon.minRange, weapon.maxRange)};
}

const Forecast& forecastOnFloor(const World& world, UnitId attacker, UnitId target)
{
    if (isTabulated(world, attacker, target))
        return world.scenario().odds(attacker, target);
    Strike strike = strikeBetween(world, attacker, target);
    strike.target.terrain = world.grid().legend().find(floorGlyph);
    return world.calculator().forecast(strike);
}

std::optional<Chance> chanceToKnockOut(const World& world, Strike strike)
{
    constexpr std::size_t mostWork = 200'000;
    const std::int64_t health = strike.target.spec->stats.health;
    std::size_t work = 0;
    // The chance of each amount of wounds, up to the knock-out.
    std::map<std::int64_t, double> before{{std::min(strike.target.wounds, health), 1}};
    for (int hit = 0; hit < strike.attacker.spec->weapon.hits; ++hit) {
        std::map<std::int64_t, double> after{{health, before[health]}};
        before.erase(health);
        for (const auto& [wounds, chance] : before) {
            strike.target.wounds = wounds;
            const Forecast& odds = world.calculator().forecast(strike);
            work +=
                2 * static_cast<std::size_t>(world.calculator().throwsOf(FormulaKind::Damage, *strike.attacker.spec));
            if (odds.fault || work > mostWork)
                return std::nullopt;
            after[wounds] += chance * (1 - odds.hitChance.probability());
            for (const bool isCritical : {false, true}) {
                const double share = chance * odds.hitChance.probability()
                    * (isCritical ? odds.criticalChance.probability() : 1 - odds.criticalChance.probability());
                for (const auto& [damage, ofDamage] :
                     share > 0 ? world.calculator().spread(strike, isCritical) : DamageSpread())
                    after[std::min(health, wounds + damage)] += share * ofDamage;
            }
        }
        before = std::move(after);
    }
    // Rounding must neither make a sure thing unsure, nor the reverse.
    const auto survives = [&](const auto& ending) { return ending.first < health && ending.second > 0; };
    return Chance{std::ranges::any_of(before, survives) ? std::min(100 * before[health], std::nextafter(100.0, 0.0))
                                                        : 100};
}

Diagnostic formulaFaultOf(const World& world)
{
    const auto [attacker, target, ability] = world.state().faultyStrike.value();
    if (ability) {
        const FormulaKind kind = forecast(world, attacker, *ability, target).fault.value();
        return errorAt(
            pathTo(entriesIn(world.scenario().source(), Catalog::Abilities)[indexOf(*ability)], abilityKeyOf(kind)),
            describeFault(world.calculator(ability), kind, strikeOf(world, attacker, *ability, target)));
    }
    const FormulaKind kind = forecast(world, attacker, target).fault.value();
    return errorAt(pathToRule(world.scenario().source(), keyOf(kind)),
                   describeFault(world.calculator(), kind, strikeBetween(world, attacker, target)));
}

bool wouldCounter(const World& world, UnitId target, UnitId attacker)
{
    return world.rules().counterAttacks && world.spec(target).counters && world.isStanding(target)
        && !world.isStunned(target) && world.sideOf(target) != world.sideOf(attacker) && !world.state().faultyStrike;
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
