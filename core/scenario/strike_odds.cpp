#include "core/scenario/strike_odds.h"

#include "core/base/ids.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/formula/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace sandtable {
namespace {

using Source = FormulaName::Source;

constexpr std::size_t mostRemembered = 200'000;
constexpr double largestWhole = 2e9;
constexpr std::array strikeKinds{FormulaKind::HitChance, FormulaKind::Damage, FormulaKind::CriticalChance};

int wholeDamage(double amount)
{
    return static_cast<int>(tolerantFloor(std::clamp(amount, 0.0, largestWhole)));
}

Chance asChance(double percent)
{
    const double whole = tolerantFloor(percent);
    return {std::clamp(percent - whole < 1e-9 ? whole : percent, 0.0, 100.0)};
}

DiceTerm diceOf(const UnitSpec& unit)
{
    return unit.weapon.dice.empty() ? DiceTerm{} : parseDice(trimmed(unit.weapon.dice)).value_or(DiceTerm{});
}

int meanOf(const DamageSpread& spread)
{
    double mean = 0;
    for (const auto& [damage, chance] : spread)
        mean += damage * chance;
    return spread.size() == 1 ? spread.begin()->first : wholeDamage(mean);
}

} // namespace

struct ForecastKeyHash {
    std::size_t operator()(const std::vector<double>& key) const
    {
        std::uint64_t hash = 0;
        for (const double value : key)
            hash = std::rotl(hash, 23) * 0x9E3779B97F4A7C15U ^ std::bit_cast<std::uint64_t>(value);
        return static_cast<std::size_t>(scramble(hash));
    }
};

// A formula with the meaning of each name that it uses.
struct BoundFormula {
    Formula formula;
    std::vector<FormulaName> names;
    std::int64_t evaluations = 0;

    struct Throw {
        std::size_t input;
        DiceTerm dice;
    };

    bool reads(Source source) const { return std::ranges::find(names, source, &FormulaName::source) != names.end(); }

    std::vector<Throw> throwsFor(const UnitSpec& attacker) const
    {
        std::vector<Throw> throws;
        for (std::size_t input = 0; input < names.size(); ++input)
            if (names[input].source == Source::WeaponDice && diceOf(attacker).count > 0)
                throws.push_back({input, diceOf(attacker)});
        for (std::size_t term = 0; term < formula.dice().size(); ++term)
            throws.push_back({names.size() + term, formula.dice()[term]});
        return throws;
    }

    void load(const Strike& strike, bool isCritical)
    {
        for (std::size_t input = 0; input < names.size(); ++input)
            formula.inputs()[input] = names[input].read
                ? names[input].read(strike)
                : static_cast<double>(isCritical && names[input].source == Source::Critical);
    }

    std::optional<double> evaluate()
    {
        ++evaluations;
        return formula.evaluate();
    }

    int roll(const UnitSpec& attacker, Luck luck)
    {
        int pips = 0;
        for (const Throw& next : throwsFor(attacker)) {
            const int total = luck.totalOf(next.dice);
            formula.inputs()[next.input] = total;
            pips += total;
        }
        return pips;
    }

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

struct StrikeCalculator::Parts {
    Rules rules;
    /// In the order of the FormulaKind enumerators.
    std::vector<BoundFormula> formulas;
    /// By the values that the formulas read, so that alike units share an entry.
    std::unordered_map<std::vector<double>, Forecast, ForecastKeyHash> forecasts = {};
    std::vector<double> key = {};

    BoundFormula& operator[](FormulaKind kind) { return formulas[indexOf(kind)]; }

    // A formula that reads `critical` says for itself what a critical hit does.
    int damageOf(double result, bool isCritical)
    {
        const bool isScaled = isCritical && !(*this)[FormulaKind::Damage].reads(Source::Critical);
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

Result<StrikeCalculator> StrikeCalculator::compile(const Rules& rules, const Legend& legend, std::string_view doer)
{
    auto parts = std::make_unique<Parts>(Parts{rules, {}});
    for (const FormulaKind kind : formulaKinds) {
        const std::vector<FormulaName> names = formulaNames(rules, legend, kind, doer);
        const std::vector<std::string> vocabulary = collected(names, &FormulaName::name);
        const bool rolls = kind == FormulaKind::Damage || kind == FormulaKind::Initiative;
        Result<Formula> formula = Formula::compile(formulaText(rules, kind), vocabulary,
                                                   rolls ? Formula::DiceUse::Allowed : Formula::DiceUse::Refused);
        if (!formula)
            return tl::make_unexpected(errorAt(std::string(keyOf(kind)), formula.error().message));
        BoundFormula& bound = parts->formulas.emplace_back(BoundFormula{std::move(*formula), {}});
        for (const std::size_t place : bound.formula.names())
            bound.names.push_back(names[place]);
    }
    return StrikeCalculator(std::move(parts));
}

bool StrikeCalculator::reads(Source source) const
{
    return std::ranges::any_of(strikeKinds, [&](FormulaKind kind) { return (*m_parts)[kind].reads(source); });
}

std::int64_t StrikeCalculator::throwsOf(FormulaKind kind, const UnitSpec& attacker) const
{
    std::int64_t ways = 1;
    for (const BoundFormula::Throw& next : (*m_parts)[kind].throwsFor(attacker))
        ways = std::min(ways, mostThrows + 1) * next.dice.totals();
    return ways;
}

const Forecast& StrikeCalculator::forecast(const Strike& strike)
{
    std::vector<double>& key = m_parts->key;
    const DiceTerm dice = diceOf(*strike.attacker.spec);
    key.assign(1, dice.count * (DiceTerm::mostSides + 1) + dice.sides);
    for (const FormulaKind kind : strikeKinds)
        for (const FormulaName& name : (*m_parts)[kind].names)
            if (name.read)
                key.push_back(name.read(strike));
    const auto known = m_parts->forecasts.find(key);
    return known != m_parts->forecasts.end() ? known->second
                                             : m_parts->forecasts.emplace(key, workOut(strike)).first->second;
}

Forecast StrikeCalculator::workOut(const Strike& strike)
{
    const Rules& rules = m_parts->rules;
    const std::optional<double> hit = rollsToHit(rules) ? plainResult(FormulaKind::HitChance, strike) : 100;
    const std::optional<double> critical = plainResult(FormulaKind::CriticalChance, strike);
    if (!hit || !critical)
        return {.hitChance = {}, .fault = hit ? FormulaKind::CriticalChance : FormulaKind::HitChance};
    const DamageSpread ordinary = spread(strike, false);
    const DamageSpread doubled = spread(strike, true);
    if (ordinary.empty() || doubled.empty())
        return {.hitChance = {}, .fault = FormulaKind::Damage};
    return {.hitChance = rules.hitRoll == HitRoll::AverageOfTwo ? chanceWithTwoRolls(asChance(*hit)) : asChance(*hit),
            .damage = meanOf(ordinary),
            .criticalDamage = meanOf(doubled),
            .minDamage = ordinary.begin()->first,
            .maxDamage = ordinary.rbegin()->first,
            .shownChance = asChance(*hit),
            .criticalChance = asChance(*critical),
            .rollsDice = ordinary.size() > 1 || doubled.size() > 1};
}

void StrikeCalculator::forget()
{
    if (m_parts->forecasts.size() > mostRemembered)
        m_parts->forecasts.clear();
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
    const auto add = [&](double result, double chance) { spread[m_parts->damageOf(result, isCritical)] += chance; };
    return damage.enumerate(damage.throwsFor(*strike.attacker.spec), 1, add) ? spread : DamageSpread();
}

StrikeCalculator::DamageRoll StrikeCalculator::rollDamage(const Strike& strike, bool isCritical, Luck luck)
{
    BoundFormula& damage = (*m_parts)[FormulaKind::Damage];
    damage.load(strike, isCritical);
    const int pips = damage.roll(*strike.attacker.spec, luck);
    return {m_parts->damageOf(damage.evaluate().value(), isCritical), pips};
}

bool StrikeCalculator::hasInitiative(const UnitSpec& unit)
{
    BoundFormula& initiative = (*m_parts)[FormulaKind::Initiative];
    initiative.load({{&unit}, {}}, false);
    return initiative.enumerate(initiative.throwsFor(unit), 1, [](double, double) { });
}

int StrikeCalculator::rollInitiative(const UnitSpec& unit, Luck luck)
{
    BoundFormula& initiative = (*m_parts)[FormulaKind::Initiative];
    initiative.load({{&unit}, {}}, false);
    initiative.roll(unit, luck);
    return static_cast<int>(tolerantFloor(std::clamp(initiative.evaluate().value(), -largestWhole, largestWhole)));
}

std::string StrikeCalculator::filledIn(FormulaKind kind, const Strike& strike) const
{
    const BoundFormula& bound = (*m_parts)[kind];
    return bound.formula.filledIn([&](std::size_t input) {
        const FormulaName& name = bound.names[input];
        if (const DiceTerm dice = diceOf(*strike.attacker.spec); name.source == Source::WeaponDice && dice.count > 0)
            return fmt::format("{}d{}", dice.count, dice.sides);
        const double value = name.read ? name.read(strike) : 0;
        return value < 0 ? fmt::format("({})", value) : fmt::format("{}", value);
    });
}

std::optional<double> StrikeCalculator::plainResult(FormulaKind kind, const Strike& strike)
{
    BoundFormula& bound = (*m_parts)[kind];
    bound.load(strike, false);
    return bound.throwsFor(*strike.attacker.spec).empty() ? bound.evaluate() : std::nullopt;
}

} // namespace sandtable
