#pragma once

#include "core/base/diagnostic.h"
#include "core/base/luck.h"
#include "core/model/formula_names.h"

#include <map>
#include <memory>

namespace sandtable {

struct LoadedDamage;

/// What one hit of an attack would do.
struct Forecast {
    /// How often it lands.
    Chance hitChance;
    /// Of an ordinary hit; with dice, the mean rounded down.
    int damage = 0;
    int criticalDamage = 0;
    int minDamage = 0;
    int maxDamage = 0;
    /// What the roll is compared with. It differs from `hitChance` when two rolls are averaged.
    Chance shownChance = {};
    Chance criticalChance = {};
    bool rollsDice = false;
    /// The formula that gives no number. The other figures then mean nothing.
    std::optional<FormulaKind> fault = {};
    /// For `rollDamage`; null unless it rolls dice.
    std::shared_ptr<const LoadedDamage> dice = {};
};

inline bool rollsToHit(const Rules& rules)
{
    return rules.hitRoll == HitRoll::Auto ? rules.clock == ClockKind::Turns : rules.hitRoll != HitRoll::Always;
}

/// Rounded down, and held within what an int can add up.
int wholeAmount(double amount);
/// Held within 0 to 100.
Chance asChance(double percent);

/// The chance of each amount of damage.
using DamageSpread = std::map<int, double>;

/// Works out the rules' formulas, and remembers its forecasts. Each thread needs its own.
class StrikeCalculator {
public:
    /// So that a forecast can try every way that the dice may fall. The largest single term is within it.
    static constexpr std::int64_t mostThrows = 100'000;
    static_assert(std::int64_t{DiceTerm::mostDice} * DiceTerm::mostSides <= mostThrows);

    /// A refusal's path is the formula's key.
    static Result<StrikeCalculator> compile(const Lexicon& lexicon, Naming naming = Naming::Rule,
                                            const NamedValues& numbers = {});

    StrikeCalculator(StrikeCalculator&&) noexcept;
    StrikeCalculator& operator=(StrikeCalculator&&) noexcept;
    ~StrikeCalculator();

    /// Whether a formula for strikes uses a name of that source.
    bool reads(FormulaName::Source source) const;
    Variables variables() const;
    /// How many ways the formula's dice can fall for that weapon; past the limit, some larger number.
    std::int64_t throwsOf(FormulaKind kind, const Weapon& weapon) const;
    bool readsStat(bool ofTarget, Stat stat, const Weapon& weapon) const;

    /// Valid until `forget`.
    const Forecast& forecast(const Strike& strike);
    /// Drops the forecasts if they have grown many, and says whether it did.
    bool forget();
    std::int64_t evaluations() const;

    /// Empty at a fault.
    DamageSpread spread(const Strike& strike, bool isCritical);
    struct DamageRoll {
        int damage;
        /// What the dice showed, added up.
        int pips;
    };
    /// The forecast must be one of its own, and roll dice.
    DamageRoll rollDamage(const Forecast& odds, bool isCritical, Luck luck);

    /// Whether initiative gives a number however the dice fall.
    bool hasInitiative(const UnitSpec& unit);
    std::optional<int> rollInitiative(const Strike& alone, Luck luck);

    /// The formula with this strike's values in place of the names. Dice stay as they are written.
    std::string filledIn(FormulaKind kind, const Strike& strike) const;
    /// Before any rounding or limit. Empty at a fault, or if it rolls dice.
    std::optional<double> plainResult(FormulaKind kind, const Strike& strike);

private:
    struct Parts;

    explicit StrikeCalculator(std::unique_ptr<Parts> parts);
    Forecast workOut(const Strike& strike);

    std::unique_ptr<Parts> m_parts;
};

} // namespace sandtable
