#pragma once

#include "core/scenario/arsenal.h"
#include "core/scenario/bound_formula.h"

namespace sandtable {

/// Works out an arsenal's formulas and modifiers, compiling each when it is first needed. Each thread needs its own,
/// and the arsenal must outlive it.
class Reckoner {
public:
    explicit Reckoner(const Arsenal& arsenal);
    Reckoner(const Reckoner&) = delete;
    Reckoner& operator=(const Reckoner&) = delete;
    ~Reckoner();

    /// The attacker is `self`. Without luck, dice give their mean. Empty if it gives no number.
    std::optional<double> value(FormulaId formula, const Strike& strike, Luck* luck = nullptr);
    /// The same in two parts, for a formula that is no constant.
    LoadedFormula load(FormulaId formula, const Strike& strike);
    std::optional<double> roll(FormulaId formula, const LoadedFormula& loaded, Luck* luck);
    Diagnostic faultOf(FormulaId formula, const Strike& strike);

    /// Applies the modifiers of both parties' traits to a strike with particulars: first those of stats, which read
    /// stats as they were, and then those of figures, which read them as they have become.
    void modify(Strike& strike);
    void modifyStats(Strike& strike);

    /// Works out a unit's stat formulas, and its modifiers of health, into `stats`.
    Result<void> settleStats(const UnitSpec& unit, const Kit& kit, std::span<double> stats, Luck* luck);
    /// A strike with the first weapon, outside any battle, with the traits of both units and of their ground.
    Strike onPaper(Strike strike, const Kit& attacker, const Kit& target);

    /// With no action, or a weapon, the one for the rules' formulas.
    StrikeCalculator& calculator(std::optional<ActionId> action = {});
    /// Drops remembered forecasts if they have grown many, and says whether it did.
    bool trim();

private:
    BoundFormula& bound(FormulaId formula);
    template <typename Test>
    void gather(const Strike& strike, Test isWanted);
    void adjustStats(Strike& strike);

    const Arsenal& m_arsenal;
    std::map<Naming, std::vector<FormulaName>> m_names;
    std::vector<std::unique_ptr<BoundFormula>> m_formulas;
    /// The rules', and then by ability.
    std::vector<std::unique_ptr<StrikeCalculator>> m_calculators;
};

} // namespace sandtable
