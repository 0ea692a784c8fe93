#include "core/scenario/bound_formula.h"

#include "core/base/lists.h"

#include <fmt/format.h>

namespace sandtable {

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

std::vector<BoundFormula::Throw> BoundFormula::throwsFor(const Weapon& weapon, bool isCritical) const
{
    std::vector<Throw> throws;
    for (std::size_t input = 0; input < names.size(); ++input) {
        const FormulaName::Source source = names[input].source;
        if ((source == FormulaName::Source::WeaponDice || (isCritical && source == FormulaName::Source::CriticalDice))
            && weapon.diceTerm.count > 0)
            throws.push_back({input, weapon.diceTerm});
    }
    for (std::size_t term = 0; term < formula.dice().size(); ++term)
        throws.push_back({names.size() + term, formula.dice()[term]});
    return throws;
}

void BoundFormula::load(const Strike& strike, bool isCritical)
{
    for (std::size_t input = 0; input < names.size(); ++input)
        formula.inputs()[input] = names[input].read
            ? names[input].read(strike)
            : static_cast<double>(isCritical && names[input].source == FormulaName::Source::Critical);
}

int BoundFormula::roll(const Weapon& weapon, bool isCritical, Luck* luck)
{
    int pips = 0;
    for (const Throw& next : throwsFor(weapon, isCritical)) {
        const int total = luck != nullptr ? luck->totalOf(next.dice) : next.dice.least() + (next.dice.totals() - 1) / 2;
        formula.inputs()[next.input] = total;
        pips += total;
    }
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
