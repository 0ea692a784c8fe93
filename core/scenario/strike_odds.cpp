#include "core/scenario/strike_odds.h"

#include "core/base/ids.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/formula/formula.h"
#include "core/model/limits.h"
#include "core/scenario/bound_formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace sandtable {
namespace {

using Source = FormulaName::Source;

constexpr std::size_t mostRemembered = 20'000;
constexpr double largestWhole = 2e9;
constexpr std::array strikeKinds{FormulaKind::HitChance, FormulaKind::Damage, FormulaKind::CriticalChance};

int wholeDamage(double amount)
{
    return std::max(0, wholeAmount(amount));
}

// The best of the rolls counts or, for a number below 0, the worst.
double withExtraRolls(double percent, int extra)
{
    if (extra == 0)
        return percent;
    const double once = extra > 0 ? 1 - asChance(percent).probability() : asChance(percent).probability();
    double always = once;
    for (int left = std::min(std::abs(extra), limits::hits); left > 0; --left)
        always *= once;
    // To a billionth, so that 79.75 is not a hair over the roll that it equals.
    return std::round(1e11 * (extra > 0 ? 1 - always : always)) / 1e9;
}

Adjustment adjustmentOfAmount(const Strike& strike)
{
    return strike.more ? strike.more->figures[indexOf(strike.more->amountFigure)] : Adjustment{};
}

int meanOf(const DamageSpread& spread)
{
    double mean = 0;
    for (const auto& [damage, chance] : spread)
        mean += damage * chance;
    return spread.size() == 1 ? spread.begin()->first : wholeDamage(mean);
}

} // namespace

int wholeAmount(double amount)
{
    return static_cast<int>(tolerantFloor(std::clamp(amount, -largestWhole, largestWhole)));
}

Chance asChance(double percent)
{
    const double whole = tolerantFloor(percent);
    return {std::clamp(percent - whole < 1e-9 ? whole : percent, 0.0, 100.0)};
}

struct LoadedDamage {
    LoadedFormula formula;
    Adjustment adjustment;
};

struct ForecastKeyHash {
    std::size_t operator()(const std::vector<double>& key) const
    {
        std::uint64_t hash = 0;
        for (const double value : key)
            hash = std::rotl(hash, 23) * 0x9E3779B97F4A7C15U ^ std::bit_cast<std::uint64_t>(value);
        return static_cast<std::size_t>(scramble(hash));
    }
};

struct StrikeCalculator::Parts {
    Rules rules;
    /// In the order of the FormulaKind enumerators.
    std::vector<BoundFormula> formulas;
    /// By the values that the formulas read, so that alike units share an entry.
    std::unordered_map<std::vector<double>, Forecast, ForecastKeyHash> forecasts = {};
    std::vector<double> key = {};

    BoundFormula& operator[](FormulaKind kind) { return formulas[indexOf(kind)]; }

    // A formula that reads `critical` or its dice says for itself what a critical hit does.
    int damageOf(const Adjustment& adjustment, double result, bool isCritical)
    {
        const BoundFormula& damage = (*this)[FormulaKind::Damage];
        const bool isScaled = isCritical && !damage.reads(Source::Critical) && !damage.reads(Source::CriticalDice);
        result = adjustment.appliedTo(result);
        return isScaled ? wholeDamage(wholeDamage(result) * rules.criticalMultiplier) : wholeDamage(result);
    }
};

StrikeCalculator::StrikeCalculator(std::unique_ptr<Parts> parts)
    : m_parts(std::move(parts))
{
}

StrikeCalculator::StrikeCalculator(StrikeCalculator&&) noexcept = default;
StrikeCalculator& StrikeCalculator::operator=(StrikeCalculator&&) noexcept = default;
StrikeCalculator::~StrikeCalculator() = default;

Result<StrikeCalculator> StrikeCalculator::compile(const Lexicon& lexicon, Naming naming, const NamedValues& numbers)
{
    auto parts = std::make_unique<Parts>(Parts{lexicon.rules, {}});
    for (const FormulaKind kind : formulaKinds) {
        const bool rolls = kind == FormulaKind::Damage || kind == FormulaKind::Initiative;
        const std::string text = formulaText(lexicon.rules, kind);
        Result<BoundFormula> formula = BoundFormula::compile(
            text, parseNumber(text) ? std::vector<FormulaName>() : formulaNames(lexicon, kind, naming), numbers,
            rolls ? Formula::DiceUse::Allowed : Formula::DiceUse::Refused);
        if (!formula)
            return tl::make_unexpected(errorAt(std::string(keyOf(kind)), formula.error().message));
        parts->formulas.push_back(std::move(*formula));
    }
    return StrikeCalculator(std::move(parts));
}

bool StrikeCalculator::readsStat(bool ofTarget, Stat stat, const Weapon& weapon) const
{
    const auto isIt = [&](const FormulaName& name) {
        return name.stat && name.isOfTarget == ofTarget
            && (weapon.damageType == DamageType::Magical ? name.stat->second : name.stat->first) == stat;
    };
    return std::ranges::any_of(strikeKinds,
                               [&](FormulaKind kind) { return std::ranges::any_of((*m_parts)[kind].names, isIt); });
}

bool StrikeCalculator::reads(Source source) const
{
    return std::ranges::any_of(strikeKinds, [&](FormulaKind kind) { return (*m_parts)[kind].reads(source); });
}

Variables StrikeCalculator::variables() const
{
    Variables all;
    for (const FormulaKind kind : strikeKinds)
        all |= (*m_parts)[kind].variables();
    return all;
}

std::int64_t StrikeCalculator::throwsOf(FormulaKind kind, const Weapon& weapon) const
{
    std::int64_t ways = 1;
    for (const BoundFormula::Throw& next : (*m_parts)[kind].throwsFor(weapon, true))
        ways = std::min(ways, mostThrows + 1) * next.dice.totals();
    return ways;
}

const Forecast& StrikeCalculator::forecast(const Strike& strike)
{
    std::vector<double>& key = m_parts->key;
    const DiceTerm dice = strike.weapon->diceTerm;
    key.assign(1, dice.count * (DiceTerm::mostSides + 1) + dice.sides);
    for (const FormulaKind kind : strikeKinds)
        for (const FormulaName& name : (*m_parts)[kind].names)
            if (name.read)
                key.push_back(name.read(strike));
    if (strike.more) {
        for (const StrikeFigure figure : {StrikeFigure::HitChance, StrikeFigure::ExtraRolls,
                                          StrikeFigure::CriticalChance, strike.more->amountFigure}) {
            const Adjustment& by = strike.more->figures[indexOf(figure)];
            key.insert(key.end(), {by.set ? 1.0 : 0.0, by.set.value_or(0), by.add, by.factor, by.least, by.most});
        }
    }
    const auto known = m_parts->forecasts.find(key);
    return known != m_parts->forecasts.end() ? known->second
                                             : m_parts->forecasts.emplace(key, workOut(strike)).first->second;
}

Forecast StrikeCalculator::workOut(const Strike& strike)
{
    const Rules& rules = m_parts->rules;
    std::optional<double> hit = rollsToHit(rules) ? plainResult(FormulaKind::HitChance, strike) : 100;
    std::optional<double> critical = plainResult(FormulaKind::CriticalChance, strike);
    if (!hit || !critical)
        return {.hitChance = {}, .fault = hit ? FormulaKind::CriticalChance : FormulaKind::HitChance};
    if (rollsToHit(rules))
        hit = withExtraRolls(strike.adjusted(StrikeFigure::HitChance, *hit),
                             wholeAmount(strike.adjusted(StrikeFigure::ExtraRolls, 0)));
    critical = strike.adjusted(StrikeFigure::CriticalChance, *critical);
    const DamageSpread ordinary = spread(strike, false);
    const DamageSpread doubled = spread(strike, true);
    if (ordinary.empty() || doubled.empty())
        return {.hitChance = {}, .fault = FormulaKind::Damage};
    const bool rollsDice = ordinary.size() > 1 || doubled.size() > 1;
    return {.hitChance = rules.hitRoll == HitRoll::AverageOfTwo ? chanceWithTwoRolls(asChance(*hit)) : asChance(*hit),
            .damage = meanOf(ordinary),
            .criticalDamage = meanOf(doubled),
            .minDamage = ordinary.begin()->first,
            .maxDamage = ordinary.rbegin()->first,
            .shownChance = asChance(*hit),
            .criticalChance = asChance(*critical),
            .rollsDice = rollsDice,
            .dice = rollsDice ? std::make_shared<const LoadedDamage>(LoadedDamage{
                                    (*m_parts)[FormulaKind::Damage].loadedFor(strike), adjustmentOfAmount(strike)})
                              : nullptr};
}

bool StrikeCalculator::forget()
{
    const bool hasTooMany = m_parts->forecasts.size() > mostRemembered;
    if (hasTooMany)
        m_parts->forecasts.clear();
    return hasTooMany;
}

std::int64_t StrikeCalculator::evaluations() const
{
    return (*m_parts)[FormulaKind::Damage].evaluations;
}

DamageSpread StrikeCalculator::spread(const Strike& strike, bool isCritical)
{
    BoundFormula& damage = (*m_parts)[FormulaKind::Damage];
    damage.load(strike, isCritical);
    DamageSpread spread;
    const auto add = [&, adjustment = adjustmentOfAmount(strike)](double result, double chance) {
        spread[m_parts->damageOf(adjustment, result, isCritical)] += chance;
    };
    return damage.enumerate(damage.throwsFor(*strike.weapon, isCritical), 1, add) ? spread : DamageSpread();
}

StrikeCalculator::DamageRoll StrikeCalculator::rollDamage(const Forecast& odds, bool isCritical, Luck luck)
{
    BoundFormula& damage = (*m_parts)[FormulaKind::Damage];
    const int pips = damage.roll(odds.dice->formula, isCritical, &luck);
    return {m_parts->damageOf(odds.dice->adjustment, damage.evaluate().value(), isCritical), pips};
}

bool StrikeCalculator::hasInitiative(const UnitSpec& unit)
{
    BoundFormula& initiative = (*m_parts)[FormulaKind::Initiative];
    initiative.load({{&unit}, {}}, false);
    return initiative.enumerate(initiative.throwsFor(unit.weapon, false), 1, [](double, double) { });
}

std::optional<int> StrikeCalculator::rollInitiative(const Strike& alone, Luck luck)
{
    BoundFormula& initiative = (*m_parts)[FormulaKind::Initiative];
    initiative.roll(initiative.loadedFor(alone), false, &luck);
    const std::optional<double> result = initiative.evaluate();
    return result ? std::optional(wholeAmount(*result)) : std::nullopt;
}

std::string StrikeCalculator::filledIn(FormulaKind kind, const Strike& strike) const
{
    return (*m_parts)[kind].filledIn(strike);
}

std::optional<double> StrikeCalculator::plainResult(FormulaKind kind, const Strike& strike)
{
    BoundFormula& bound = (*m_parts)[kind];
    bound.load(strike, false);
    return bound.throwsFor(*strike.weapon, false).empty() ? bound.evaluate() : std::nullopt;
}

} // namespace sandtable
