#include "core/wording/forecast_text.h"

#include "core/base/strings.h"
#include "core/rules/actions/foresight.h"
#include "core/rules/actions/hits.h"
#include "core/rules/actions/strikes.h"
#include "core/scenario/formula_checks.h"
#include "core/wording/event_text.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

double shown(double value)
{
    return std::round(value * 10'000) / 10'000 + 0.0;
}

// "100 - 15 = 85", or just "85" for a formula that is only that.
std::string equation(const std::string& filled, double result)
{
    return parseNumber(trimmed(filled)) ? std::string(trimmed(filled)) : fmt::format("{} = {}", filled, shown(result));
}

std::string chanceWorking(const std::string& filled, double result, Chance used)
{
    const bool isHeld = result < 0 || result > 100;
    const bool readsAsSure = (shown(result) == 0 || shown(result) == 100) && shown(result) != used.percent;
    if (readsAsSure && !isHeld)
        return fmt::format("{} = {}", filled, toText(used));
    return equation(filled, result) + (isHeld ? ", held to " + toText(used) : "%");
}

std::string damageWorking(const std::string& filled, std::optional<double> result, const Forecast& odds)
{
    if (!result)
        return fmt::format("{} = {}, about {}", filled, damageText(odds), odds.damage);
    if (shown(*result) == odds.damage)
        return equation(filled, *result);
    return fmt::format("{}, {} to {}", equation(filled, *result), *result < 0 ? "raised" : "rounded down", odds.damage);
}

} // namespace

std::string damageText(const Forecast& odds)
{
    return odds.minDamage == odds.maxDamage ? std::to_string(odds.damage)
                                            : fmt::format("{}-{}", odds.minDamage, odds.maxDamage);
}

std::string forecastText(const World& world, UnitId attacker, UnitId target)
{
    return forecastText(world, strikeBetween(world, attacker, target));
}

std::string forecastText(const World& world, const Strike& strike)
{
    const Forecast& odds = world.calculator().forecast(strike);
    if (odds.fault)
        return "a formula gives no number";
    const int hits = hitsOf(strike);
    return fmt::format("{} for {}{}", toText(odds.hitChance), damageText(odds),
                       hits != 1 ? fmt::format(", {} hits", hits) : "");
}

std::string workingText(const World& world, FormulaKind kind, const Strike& strike)
{
    StrikeCalculator& calculator = world.calculator();
    const std::string filled = calculator.filledIn(kind, strike);
    if (kind == FormulaKind::Initiative)
        return filled
            + (world.rules().turnOrder == TurnOrder::Initiative ? "" : ", but the turn order is not by initiative");
    const Forecast& odds = calculator.forecast(strike);
    if (odds.fault)
        return odds.fault == kind ? describeFault(calculator, kind, strike) : filled;
    const std::optional<double> result = calculator.plainResult(kind, strike);
    // In the order of the FormulaKind enumerators.
    constexpr std::array figures{StrikeFigure::HitChance, StrikeFigure::Damage, StrikeFigure::CriticalChance};
    const bool rollsAgain = kind == FormulaKind::HitChance && strike.adjusted(StrikeFigure::ExtraRolls, 0) != 0;
    if (result && (rollsAgain || strike.adjusted(figures[indexOf(kind)], *result) != *result)
        && (kind != FormulaKind::HitChance || rollsToHit(world.rules())))
        return fmt::format("{}, modified to {}", equation(filled, *result),
                           kind == FormulaKind::Damage
                               ? damageText(odds)
                               : toText(kind == FormulaKind::HitChance ? odds.shownChance : odds.criticalChance));
    if (kind == FormulaKind::Damage)
        return damageWorking(filled, result, odds);
    if (kind == FormulaKind::CriticalChance)
        return chanceWorking(filled, result.value(), odds.criticalChance)
            + (odds.criticalChance.percent > 0
                   ? fmt::format(", for {}{}", odds.rollsDice ? "about " : "", odds.criticalDamage)
                   : "");
    if (!rollsToHit(world.rules()))
        return "100%, since the rules make no hit roll";
    return chanceWorking(filled, result.value(), odds.shownChance)
        + (odds.hitChance != odds.shownChance ? fmt::format(", which with two rolls lands {}", toText(odds.hitChance))
                                              : "");
}

std::string knockOutText(const World& world, UnitId attacker, UnitId target, std::optional<ActionId> weapon)
{
    const std::optional<Chance> chance = chanceToKnockOut(world, attacker, target, weapon);
    return chance ? toText(*chance) + " to KO" : std::string();
}

std::string fullForecastText(const World& world, UnitId attacker, UnitId target, std::optional<ActionId> weapon)
{
    const Strike strike = weapon ? strikeOf(world, attacker, *weapon, target) : strikeBetween(world, attacker, target);
    const Forecast& odds = world.calculator().forecast(strike);
    std::string text = fmt::format("Hit: {}\nDamage: {}\n", workingText(world, FormulaKind::HitChance, strike),
                                   workingText(world, FormulaKind::Damage, strike));
    if (odds.criticalChance.percent > 0 || odds.fault == FormulaKind::CriticalChance)
        text += fmt::format("Critical: {}\n", workingText(world, FormulaKind::CriticalChance, strike));
    for (const Modified& modifier : modifiersIn(world, {attacker, target}, strike, &world.calculator()))
        text += describe(world.scenario(), modifier) + '\n';
    return text + knockOutText(world, attacker, target, weapon);
}

} // namespace sandtable
