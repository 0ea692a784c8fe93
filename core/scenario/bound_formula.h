#pragma once

#include "core/base/luck.h"
#include "core/formula/formula.h"
#include "core/model/formula_names.h"

namespace sandtable {

/// What a formula reads of one strike, kept so that it can be rolled without the strike.
struct LoadedFormula {
    std::vector<double> inputs;
    DiceTerm weaponDice;
};

/// A formula with the meaning of each name that it uses. Each thread needs its own.
struct BoundFormula {
    Formula formula;
    std::vector<FormulaName> names;
    std::int64_t evaluations = 0;

    struct Throw {
        std::size_t input;
        DiceTerm dice;
    };

    /// A named number hides any known name that is spelt like it.
    static Result<BoundFormula> compile(std::string_view text, std::span<const FormulaName> known,
                                        const NamedValues& numbers, Formula::DiceUse dice);

    bool reads(FormulaName::Source source) const
    {
        return std::ranges::find(names, source, &FormulaName::source) != names.end();
    }
    Variables variables() const;
    std::vector<Throw> throwsFor(const Weapon& weapon, bool isCritical) const;
    void load(const Strike& strike, bool isCritical);
    LoadedFormula loadedFor(const Strike& strike);
    /// Loads it, and gives what the dice showed, added up. Without luck, each term gives its mean, rounded down.
    int roll(const LoadedFormula& loaded, bool isCritical, Luck* luck);
    std::optional<double> evaluate()
    {
        ++evaluations;
        return formula.evaluate();
    }
    /// With this strike's values in place of the names. Dice stay as they are written.
    std::string filledIn(const Strike& strike) const;

    /// Shows `visit(result, chance)` every way that the dice can fall. False at a fault.
    template <typename Visit>
    bool enumerate(std::span<const Throw> throws, double chance, const Visit& visit)
    {
        if (throws.empty()) {
            const std::optional<double> result = evaluate();
            if (result)
                visit(*result, chance);
            return result.has_value();
        }
        int total = throws.front().dice.least();
        for (const double share : throws.front().dice.chances()) {
            formula.inputs()[throws.front().input] = total++;
            if (!enumerate(throws.subspan(1), chance * share, visit))
                return false;
        }
        return true;
    }
};

} // namespace sandtable
