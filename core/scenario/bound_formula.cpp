#include "core/scenario/bound_formula.h"

#include "core/base/lists.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

template <typename Visit>
void forEachThrow(const BoundFormula& bound, DiceTerm weaponDice, bool isCritical, Visit visit)
{
    for (std::size_t input = 0; input < bound.names.size() && weaponDice.count > 0; ++input)
        if (const FormulaName::Source source = bound.names[input].source;
            source == FormulaName::Source::WeaponDice || (isCritical && source == FormulaName::Source::CriticalDice))
            visit(BoundFormula::Throw{input, weaponDice});
    for (std::size_t term = 0; term < bound.formula.dice().size(); ++term)
        visit(BoundFormula::Throw{bound.names.size() + term, bound.formula.dice()[term]});
}

} // namespace

Result<BoundFormula> BoundFormula::compile(std::string_view text, std::span<const FormulaName> known,
                                           const NamedValues& numbers, Formula::DiceUse dice)
{
    const std::vector<FormulaName> own = namesOfNumbers(numbers);
    std::vector<std::string> words = collected(own, &FormulaName::name);
    for (const FormulaName& name : known)
        words.push_back(name.name);
    return Formula::compile(text, words, dice).map([&](Formula formula) {
        auto names = collected(formula.names(), [&](std::size_t place) {
            return place < own.size() ? own[place] : known[place - own.size()];
        });
        return BoundFormula{std::move(formula), std::move(names)};
    });
}

Variables BoundFormula::variables() const
{
    Variables all;
    for (const FormulaName& name : names)
        all |= name.variables();
    return all;
}

std::vector<BoundFormula::Throw> BoundFormula::throwsFor(const Weapon& weapon, bool isCritical) const
{
    std::vector<Throw> throws;
    forEachThrow(*this, weapon.diceTerm, isCritical, [&](const Throw& next) { throws.push_back(next); });
    return throws;
}

void BoundFormula::load(const Strike& strike, bool isCritical)
{
    for (std::size_t input = 0; input < names.size(); ++input)
        formula.inputs()[input] = names[input].read
            ? names[input].read(strike)
            : static_cast<double>(isCritical && names[input].source == FormulaName::Source::Critical);
}

LoadedFormula BoundFormula::loadedFor(const Strike& strike)
{
    load(strike, false);
    const std::span<const double> inputs = formula.inputs().first(names.size());
    return {{inputs.begin(), inputs.end()}, strike.weapon->diceTerm};
}

int BoundFormula::roll(const LoadedFormula& loaded, bool isCritical, Luck* luck)
{
    for (std::size_t input = 0; input < names.size(); ++input)
        formula.inputs()[input] =
            isCritical && names[input].source == FormulaName::Source::Critical ? 1 : loaded.inputs[input];
    int pips = 0;
    forEachThrow(*this, loaded.weaponDice, isCritical, [&](const Throw& next) {
        const int total = luck != nullptr ? luck->totalOf(next.dice) : next.dice.least() + (next.dice.totals() - 1) / 2;
        formula.inputs()[next.input] = total;
        pips += total;
    });
    return pips;
}

std::string BoundFormula::filledIn(const Strike& strike) const
{
    return formula.filledIn([&](std::size_t input) {
        const FormulaName& name = names[input];
        if (const DiceTerm dice = strike.weapon->diceTerm;
            name.source == FormulaName::Source::WeaponDice && dice.count > 0)
            return fmt::format("{}d{}", dice.count, dice.sides);
        const double value = name.read ? name.read(strike) : 0;
        return value < 0 ? fmt::format("({})", value) : fmt::format("{}", value);
    });
}

} // namespace sandtable
