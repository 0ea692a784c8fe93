#include "core/scenario/formula_checks.h"

#include "core/base/strings.h"
#include "core/formula/formula.h"
#include "core/model/field_path.h"
#include "core/scenario/arsenal_compiler.h"
#include "core/scenario/reckoner.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

using Source = FormulaName::Source;

// About a tenth of a second, since the editor checks after every edit.
constexpr std::int64_t mostWork = 300'000;

void checkStatNames(const Encounter& encounter, const Owner& owner, Diagnostics& errors)
{
    const FieldValues& values = settingsOf(encounter, owner).values;
    const auto table = values.find("rules.stats");
    if (table == values.end())
        return;
    const auto refuse = [&](std::string message) {
        errors.push_back(errorAt(pathTo(owner, "rules.stats"), std::move(message)));
    };
    for (const auto& [name, initial] : std::get<NamedValues>(table->second)) {
        if (!isPlainName(name))
            refuse(foundButAllowed(
                inQuotes(name), "a name of up to 40 letters, digits and underscores that does not begin with a digit"));
        else if (isBuiltInStat(name))
            refuse(fmt::format("{} already has a meaning in formulas; choose another name", inQuotes(name)));
        else if (!std::holds_alternative<double>(initial))
            refuse(fmt::format("the default of {} must be a number", inQuotes(name)));
    }
}

// The unit unhurt on plain floor, and in each other state that the formulas can tell apart.
std::vector<Combatant> statesOf(const UnitSpec& unit, const StrikeCalculator& calculator,
                                std::span<const Terrain* const> grounds)
{
    std::vector<Combatant> states{{&unit, unit.wounds, grounds.front()}};
    if (calculator.reads(Source::Wounds))
        for (const int wounds : {0, unit.stats.health - 1})
            states.push_back({&unit, wounds, grounds.front()});
    if (calculator.reads(Source::Ground) || calculator.reads(Source::Place))
        for (const Terrain* ground : grounds.subspan(1))
            states.push_back({&unit, unit.wounds, ground});
    return states;
}

std::optional<Strike> findFault(StrikeCalculator& calculator, std::span<const Combatant> attacker,
                                std::span<const Combatant> target, std::int64_t& tries)
{
    const Weapon& weapon = attacker.front().spec->weapon;
    const int farthest =
        calculator.reads(Source::Distance) ? std::min(weapon.maxRange, weapon.minRange + 20) : weapon.minRange;
    for (int distance = weapon.minRange; distance <= farthest; ++distance)
        for (const Combatant& striking : attacker)
            for (const Combatant& struck : target)
                if (Strike strike{striking, struck, distance};
                    ++tries + calculator.evaluations() < mostWork && calculator.forecast(strike).fault)
                    return strike;
    return std::nullopt;
}

std::optional<Diagnostic> checkDice(const Encounter& encounter, const Arsenal& arsenal, StrikeCalculator& calculator,
                                    const Recruit& recruit)
{
    const UnitSpec& unit = recruit.spec;
    for (const FormulaKind kind : {FormulaKind::Damage, FormulaKind::Initiative})
        for (const ActionId weapon : recruit.kit.weapons)
            if (calculator.throwsOf(kind, arsenal[weapon].weapon.value()) > StrikeCalculator::mostThrows)
                return errorAt(pathToRule(encounter, keyOf(kind)),
                               fmt::format("for {} its dice can fall in more ways than the limit of {}",
                                           inQuotes(unit.id), StrikeCalculator::mostThrows));
    if (arsenal.lexicon.rules.turnOrder == TurnOrder::Initiative && !calculator.hasInitiative(unit))
        return errorAt(pathToRule(encounter, keyOf(FormulaKind::Initiative)),
                       describeFault(calculator, FormulaKind::Initiative, {{&unit}, {}}));
    return std::nullopt;
}

Result<Forecast> forecastOf(const Encounter& model, const KnownAttackSpec& attack)
{
    Result<StrikeCalculator> calculator = StrikeCalculator::compile(lexiconOf(model));
    if (!calculator)
        return failure("its formulas cannot be read: " + calculator.error().message);
    for (const std::string& type : {attack.attacker, attack.target})
        if (!findType(model, type))
            return failure(fmt::format("there is no unit type {}", inQuotes(type)));
    const Result<Arsenal> arsenal = arsenalOfTypes(model, std::array{attack.attacker, attack.target});
    if (!arsenal)
        return failure("its rules cannot be read: " + arsenal.error().message);
    const std::span<const Terrain> legend = arsenal->lexicon.legend.all();
    std::vector<const Terrain*> grounds;
    for (const std::string& ground : {attack.attackerTerrain, attack.targetTerrain}) {
        const auto terrain = std::ranges::find(legend, ground, &Terrain::name);
        if (terrain == legend.end())
            return failure(fmt::format("there is no terrain {}", inQuotes(ground)));
        grounds.push_back(&*terrain);
    }
    const Recruit& attacker = arsenal->recruits[0];
    const Recruit& target = arsenal->recruits[1];
    if (calculator->throwsOf(FormulaKind::Damage, attacker.spec.weapon) > StrikeCalculator::mostThrows)
        return failure("its dice can fall in too many ways");
    Strike bare{{&attacker.spec, attack.attackerWounds, grounds.front()},
                {&target.spec, attack.targetWounds, grounds.back()},
                attack.distance};
    bare.attacker.position = {.height = std::max(0, attack.above), .quarter = attack.from};
    bare.target.position = {.height = std::max(0, -attack.above), .shield = attack.shield};
    const Strike strike = Reckoner(*arsenal).onPaper(bare, attacker.kit, target.kit);
    const Forecast odds = calculator->forecast(strike);
    return odds.fault ? failure(describeFault(*calculator, *odds.fault, strike)) : Result<Forecast>(odds);
}

} // namespace

std::string pathToRule(const Encounter& encounter, std::string_view key)
{
    const bool isTheRulebooks = !encounter.settings.values.contains(key) && encounter.rulebook
        && encounter.rulebook->settings.values.contains(key);
    return pathTo(isTheRulebooks ? Owner::ofRulebook() : Owner{}, key);
}

Diagnostics checkStatsAndFormulas(const Encounter& encounter)
{
    Diagnostics errors;
    checkStatNames(encounter, {}, errors);
    if (encounter.rulebook)
        checkStatNames(encounter, Owner::ofRulebook(), errors);

    // Each bad formula in turn gives way to the default, so that all are reported.
    Encounter trial{.settings = encounter.settings,
                    .map = {},
                    .unitTypes = {},
                    .units = {},
                    .catalogs = encounter.catalogs,
                    .rulebook = encounter.rulebook};
    for (std::size_t pass = 0; pass < formulaKinds.size() && hasOwnFormulas(resolve(trial).rules); ++pass) {
        const Result<StrikeCalculator> calculator = StrikeCalculator::compile(lexiconOf(trial));
        if (calculator)
            break;
        errors.push_back(errorAt(pathToRule(encounter, calculator.error().path), calculator.error().message));
        trial.settings.values[calculator.error().path] = std::string();
    }
    return errors;
}

Diagnostics tryFormulas(const Encounter& encounter, const Arsenal& arsenal)
{
    const auto hasDice = [](const Action& action) { return action.weapon && !action.weapon->dice.empty(); };
    if (!hasOwnFormulas(arsenal.lexicon.rules) && std::ranges::none_of(arsenal.actions, hasDice))
        return {};
    const Legend& legend = arsenal.lexicon.legend;
    StrikeCalculator calculator = StrikeCalculator::compile(arsenal.lexicon).value();
    std::vector<const Terrain*> grounds;
    for (const Terrain& terrain : legend.all())
        if (const auto isIn = [&](const std::string& row) { return row.find(terrain.glyph) != std::string::npos; };
            !terrain.blocksMovement && std::ranges::any_of(encounter.map.rows, isIn))
            grounds.push_back(&terrain);
    if (grounds.empty())
        grounds.push_back(legend.find(floorGlyph));

    std::vector<std::vector<Combatant>> states;
    for (const Recruit& unit : arsenal.recruits) {
        if (const std::optional<Diagnostic> error = checkDice(encounter, arsenal, calculator, unit))
            return {*error};
        states.push_back(statesOf(unit.spec, calculator, grounds));
    }
    // What modifiers make of a stat is known only in play.
    if (arsenal.hasMechanics)
        return {};
    std::int64_t tries = 0;
    for (const std::vector<Combatant>& attacker : states) {
        for (const std::vector<Combatant>& target : states) {
            const bool areOpponents = attacker.front().spec->side != target.front().spec->side;
            if (const std::optional<Strike> strike =
                    areOpponents && tries < mostWork ? findFault(calculator, attacker, target, tries) : std::nullopt) {
                const FormulaKind kind = calculator.forecast(*strike).fault.value();
                return {errorAt(pathToRule(encounter, keyOf(kind)), describeFault(calculator, kind, *strike))};
            }
        }
    }
    return {};
}

std::string describeFault(const StrikeCalculator& calculator, FormulaKind kind, const Strike& strike)
{
    const std::string who = strike.target.spec == nullptr
        ? "for " + inQuotes(strike.attacker.spec->id)
        : fmt::format("when {} strikes {}", inQuotes(strike.attacker.spec->id), inQuotes(strike.target.spec->id));
    return fmt::format("the formula has a division by zero, or a result that is not finite, {}: {}", who,
                       calculator.filledIn(kind, strike));
}

Diagnostics checkKnownAttacks(const Encounter& encounter, Severity severity)
{
    Diagnostics found;
    const auto report = [&](std::string path, std::string message) {
        found.push_back(errorAt(std::move(path), std::move(message)));
        found.back().severity = severity;
    };
    for (const Owner& owner : entriesIn(encounter, Catalog::KnownAttacks)) {
        Encounter alone;
        alone.rulebook = encounter.rulebook;
        const KnownAttackSpec attack = resolveEntry(encounter, owner, knownAttackFields());
        const Result<Forecast> odds = forecastOf(owner.inRulebook ? alone : encounter, attack);
        if (!odds) {
            report(pathTo(owner, {}), odds.error().message);
            continue;
        }
        const auto compare = [&](std::string_view key, double expected, double given) {
            if (expected >= 0 && std::abs(expected - given) > 0.005 + 1e-9)
                report(pathTo(owner, key),
                       fmt::format("expected {}, but the rules give {}", expected, std::round(given * 100) / 100));
        };
        compare("hitChance", attack.hitChance, odds->shownChance.percent);
        compare("trueChance", attack.trueChance, odds->hitChance.percent);
        compare("criticalChance", attack.criticalChance, odds->criticalChance.percent);
        compare("minDamage", attack.minDamage, odds->minDamage);
        compare("maxDamage", attack.maxDamage, odds->maxDamage);
    }
    return found;
}

} // namespace sandtable
