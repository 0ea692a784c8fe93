#include "core/model/formula_names.h"

#include "core/base/ids.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/formula/formula.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using Source = FormulaName::Source;

// In the order of the FormulaKind enumerators.
constexpr std::array<std::string_view, 4> keys{"rules.formulas.hitChance", "rules.formulas.damage",
                                               "rules.formulas.criticalChance", "rules.formulas.initiative"};
constexpr std::array written{&Formulas::hitChance, &Formulas::damage, &Formulas::criticalChance, &Formulas::initiative};

bool isMagical(const Strike& strike)
{
    return strike.weapon->damageType == DamageType::Magical;
}

void addStats(const Rules& rules, const std::string& prefix, Combatant Strike::* who, std::vector<FormulaName>& names)
{
    // The second is the stat that is read when the attacker's weapon is magical.
    const auto add = [&](std::string_view name, std::size_t physical, std::size_t magical) {
        names.push_back({prefix + std::string(name), Source::Unit,
                         [=](const Strike& s) { return (s.*who).stats[isMagical(s) ? magical : physical]; }, false,
                         false, std::pair(static_cast<Stat>(physical), static_cast<Stat>(magical))});
    };
    for (std::size_t stat = 0; stat < indexOf(Stat::TilesPerSecond); ++stat)
        add(builtInStatNames[stat], stat, stat);
    add("power", indexOf(Stat::PhysicalPower), indexOf(Stat::MagicPower));
    add("evade", indexOf(Stat::PhysicalEvade), indexOf(Stat::MagicEvade));
    add("mind", indexOf(Stat::Courage), indexOf(Stat::Attunement));
    for (std::size_t stat = indexOf(Stat::FirstOwn); const auto& [name, initial] : rules.stats) {
        add(name, stat, stat);
        ++stat;
    }
}

void addCondition(const Lexicon& lexicon, const std::string& prefix, Combatant Strike::* who,
                  std::vector<FormulaName>& names)
{
    names.push_back(
        {prefix + "wounds", Source::Wounds, [=](const Strike& s) { return static_cast<double>((s.*who).wounds); }});
    names.push_back({prefix + "healthLeft", Source::Wounds, [=](const Strike& s) {
                         return std::max(0.0,
                                         (s.*who).stats[indexOf(Stat::Health)] - static_cast<double>((s.*who).wounds));
                     }});
    const std::array shelters{0.0, lexicon.rules.board.halfCover, lexicon.rules.board.fullCover};
    names.push_back({prefix + "cover", Source::Ground, [=](const Strike& s) {
                         return (s.*who).terrain->cover + shelters[indexOf((s.*who).position.shield)];
                     }});
    names.push_back({prefix + "moveCost", Source::Ground, [=](const Strike& s) { return (s.*who).terrain->moveCost; }});
    for (const Terrain& terrain : lexicon.legend.all())
        if (!terrain.isSolid() && isPlainName(terrain.name))
            names.push_back(
                {prefix + "on." + terrain.name, Source::Place,
                 [who, glyph = terrain.glyph](const Strike& s) { return (s.*who).terrain->glyph == glyph ? 1 : 0; }});
}

template <typename Member>
FormulaName ofWeapon(const char* name, Member Weapon::* member)
{
    return {name, Source::Unit, [=](const Strike& s) { return static_cast<double>(s.weapon->*member); }};
}

template <typename Member>
FormulaName ofParticulars(const char* name, Member Particulars::* member, std::optional<Variable> variable = {})
{
    return {name,
            Source::Traits,
            [=](const Strike& s) { return s.more ? static_cast<double>(*s.more.*member) : 0; },
            variable == Variable::Round,
            false,
            {},
            variable};
}

// A trait and a status may share a name.
template <typename Count>
void addTraitNames(const Lexicon& lexicon, const std::string& prefix, std::vector<FormulaName>& names,
                   Count countOfTrait)
{
    std::map<std::string_view, std::vector<TraitId>> byName;
    for (std::size_t trait = 0; trait < lexicon.traits.size(); ++trait)
        if (isPlainName(lexicon.traits[trait]))
            byName[lexicon.traits[trait]].push_back(static_cast<TraitId>(trait));
    for (const auto& [name, alike] : byName)
        names.push_back(
            {prefix + "has." + std::string(name), Source::Traits, [traits = alike, countOfTrait](const Strike& s) {
                 std::ptrdiff_t count = 0;
                 for (const TraitId trait : s.more ? std::span(traits) : std::span<const TraitId>())
                     count += countOfTrait(s, trait);
                 return static_cast<double>(count);
             }});
}

// These come after the user's own stats, which keep any name that they share with one.
void addStance(const Lexicon& lexicon, const std::string& prefix, Combatant Strike::* who,
               std::vector<FormulaName>& names)
{
    const auto add = [&](const char* name, auto member, std::optional<Variable> variable = {}) {
        names.push_back({prefix + name,
                         variable == Variable::Company ? Source::Company : Source::Traits,
                         [=](const Strike& s) { return s.more ? static_cast<double>((s.*who).stance->*member) : 0; },
                         false,
                         false,
                         {},
                         variable});
    };
    add("x", &Stance::x, Variable::Coordinates);
    add("y", &Stance::y, Variable::Coordinates);
    add("allies", &Stance::allies, Variable::Company);
    add("opponents", &Stance::opponents, Variable::Company);
    add("alliesBeside", &Stance::alliesBeside, Variable::Company);
    add("opponentsBeside", &Stance::opponentsBeside, Variable::Company);
    add("steps", &Stance::steps, Variable::Steps);
    add("hostile", &Stance::isHostile, Variable::Temper);
    add("attacking", &Stance::isAttacking);
    add("opened", &Stance::hasOpened);
    for (std::size_t resource = 0; resource < lexicon.resources.size(); ++resource) {
        const std::size_t stat = indexOf(Stat::FirstOwn) + lexicon.rules.stats.size() + resource;
        const auto most = [=](const Strike& s) { return stat < (s.*who).stats.size() ? (s.*who).stats[stat] : 0; };
        names.push_back({prefix + lexicon.resources[resource],
                         Source::Traits,
                         [=](const Strike& s) {
                             return s.more && !(s.*who).stance->resources.empty() ? (s.*who).stance->resources[resource]
                                                                                  : most(s);
                         },
                         false,
                         false,
                         {},
                         Variable::Stocks});
        names.push_back({prefix + std::string(maximumPrefix) + lexicon.resources[resource], Source::Traits, most, false,
                         false, std::pair(static_cast<Stat>(stat), static_cast<Stat>(stat))});
    }
    addTraitNames(lexicon, prefix, names, [=](const Strike& s, TraitId trait) {
        return std::ranges::count((s.*who).stance->traits, trait, &Bearing::trait);
    });
}

// These too give way to the user's own stats.
void addPosition(const std::string& prefix, Combatant Strike::* who, std::vector<FormulaName>& names)
{
    const auto add = [&](const char* name, Source source, auto read) {
        names.push_back({prefix + name, source, [=](const Strike& s) { return static_cast<double>(read(s.*who)); }});
    };
    add("height", Source::Relief, [](const Combatant& one) { return one.position.height; });
    add("coverLevel", Source::Relief, [](const Combatant& one) { return indexOf(one.position.shield); });
    add("flanked", Source::Relief, [](const Combatant& one) { return one.position.isFlanked; });
    add("size", Source::Relief, [](const Combatant& one) { return one.spec->mobility.size; });
    add("flies", Source::Relief, [](const Combatant& one) { return one.spec->mobility.flies; });
    names.push_back({prefix + "above", Source::Relief, [=](const Strike& s) {
                         return 2 * (s.*who).position.height - s.attacker.position.height - s.target.position.height;
                     }});
    for (const auto& [name, quarter] :
         {std::pair("inFront", Quarter::Front), {"atSide", Quarter::Side}, {"behind", Quarter::Back}})
        add(name, Source::Facing, [wanted = quarter](const Combatant& one) { return one.position.quarter == wanted; });
}

void addParties(const Lexicon& lexicon, const char* doer, const char* victim, std::vector<FormulaName>& names)
{
    for (const auto& [prefix, who] : {std::pair(doer, &Strike::attacker), std::pair(victim, &Strike::target)}) {
        const std::size_t first = names.size();
        addStats(lexicon.rules, prefix, who, names);
        addCondition(lexicon, prefix, who, names);
        addStance(lexicon, prefix, who, names);
        addPosition(prefix, who, names);
        for (FormulaName& name : std::span(names).subspan(first)) {
            name.isOfTarget = who == &Strike::target;
            name.isOfOneself = !name.isOfTarget;
        }
    }
}

} // namespace

Variables FormulaName::variables() const
{
    if (source == Source::Wounds || source == Source::Distance)
        return Variables(source == Source::Wounds ? Variable::Wounds : Variable::Distance, isOfTarget);
    if (source == Source::Ground || source == Source::Relief || source == Source::Facing)
        return Variables(Variable::Position);
    return variable ? Variables(*variable, isOfTarget) : Variables();
}

std::string_view keyOf(FormulaKind kind)
{
    return keys[indexOf(kind)];
}

std::optional<FormulaKind> formulaKindOf(std::string_view key)
{
    const auto found = std::ranges::find(formulaKinds, key, keyOf);
    return found != formulaKinds.end() ? std::optional(*found) : std::nullopt;
}

std::string defaultFormula(const Rules& rules, FormulaKind kind)
{
    switch (kind) {
    case FormulaKind::HitChance:
        return fmt::format("clamp({} - target.evade - target.cover + max(0, attacker.mind - target.mind) / {}, {}, {})",
                           rules.baseHitChance, rules.mindDivisor, rules.minHitChance, rules.maxHitChance);
    case FormulaKind::Damage:
        return fmt::format("(attacker.power + weapon.power + weapon.dice) * weapon.multiplier - floor(max(0, "
                           "target.mind - attacker.mind) / {})",
                           rules.mindDivisor);
    case FormulaKind::CriticalChance:
        return fmt::format("{}", rules.criticalChance);
    case FormulaKind::Initiative:
        return "1d20";
    }
    return {};
}

std::string formulaText(const Rules& rules, FormulaKind kind)
{
    const std::string& own = rules.formulas.*written[indexOf(kind)];
    return trimmed(own).empty() ? defaultFormula(rules, kind) : own;
}

bool hasOwnFormulas(const Rules& rules)
{
    return std::ranges::any_of(written, [&](auto member) { return !(rules.formulas.*member).empty(); });
}

Lexicon lexiconOf(const Encounter& encounter)
{
    Lexicon lexicon{
        resolve(encounter).rules, legendOf(encounter), {}, {builtInResourceNames.begin(), builtInResourceNames.end()}};
    for (const Catalog catalog : {Catalog::Traits, Catalog::Statuses})
        for (const Owner& owner : entriesIn(encounter, catalog))
            lexicon.traits.push_back(owner.name);
    for (const Owner& owner : entriesIn(encounter, Catalog::Resources))
        if (!isAmong(lexicon.resources, owner.name)
            && lexicon.resources.size() < builtInResourceNames.size() + limits::resources)
            lexicon.resources.push_back(owner.name);
    return lexicon;
}

std::vector<FormulaName> formulaNames(const Lexicon& lexicon, FormulaKind kind, Naming naming)
{
    std::vector<FormulaName> names;
    if (kind == FormulaKind::Initiative) {
        addStats(lexicon.rules, "unit.", &Strike::attacker, names);
        return names;
    }
    if (naming != Naming::Trait)
        addParties(lexicon, naming == Naming::Rule ? "attacker." : "user.", "target.", names);
    if (naming != Naming::Rule)
        addParties(lexicon, "self.", "other.", names);
    names.insert(names.end(),
                 {ofWeapon("weapon.power", &Weapon::power),
                  ofWeapon("weapon.multiplier", &Weapon::multiplier),
                  ofWeapon("weapon.hits", &Weapon::hits),
                  ofWeapon("weapon.minRange", &Weapon::minRange),
                  ofWeapon("weapon.maxRange", &Weapon::maxRange),
                  {"weapon.magical", Source::Unit, [](const Strike& s) { return isMagical(s) ? 1 : 0; }},
                  {"distance", Source::Distance, [](const Strike& s) { return s.distance; }}});
    names.insert(names.end(),
                 {ofParticulars("round", &Particulars::round, Variable::Round),
                  ofParticulars("answering", &Particulars::isAnswer), ofParticulars("allied", &Particulars::areAllies),
                  ofParticulars("byAction", &Particulars::isAction),
                  ofParticulars("byWeapon", &Particulars::isWeapon)});
    addTraitNames(lexicon, "action.", names,
                  [](const Strike& s, TraitId trait) { return std::ranges::count(s.more->actionTraits, trait); });
    if (naming == Naming::Ability)
        names.push_back(ofParticulars("rolled", &Particulars::rolled, Variable::Rolled));
    if (kind == FormulaKind::Damage)
        names.insert(names.end(),
                     {{"weapon.dice", Source::WeaponDice, {}},
                      {"weapon.criticalDice", Source::CriticalDice, {}},
                      {"critical", Source::Critical, {}}});
    return names;
}

std::vector<FormulaName> partFormulaNames(const Lexicon& lexicon, Naming naming)
{
    std::vector<FormulaName> names = formulaNames(lexicon, FormulaKind::HitChance, naming);
    names.insert(names.end(),
                 {ofParticulars("amount", &Particulars::amount, Variable::Amount),
                  ofParticulars("critical", &Particulars::isCritical),
                  ofParticulars("distanceAfter", &Particulars::distanceAfter, Variable::DistanceAfter),
                  {"weapon.dice", Source::WeaponDice, {}}});
    names.push_back({"other.isGiver",
                     Source::Traits,
                     [](const Strike& s) { return s.more && s.more->bearing.giver == s.target.stance->unit ? 1 : 0; },
                     false,
                     false,
                     {},
                     Variable::Giver});
    for (std::size_t stat = 0; const std::string& name : statNames(lexicon))
        names.push_back({"giver." + name,
                         Source::Traits,
                         [place = stat++](const Strike& s) {
                             return (s.more && s.more->bearing.giver ? s.more->bearing.giverStats
                                                                     : s.attacker.stats)[place];
                         },
                         true,
                         false,
                         {},
                         Variable::Giver});
    return names;
}

std::vector<FormulaName> namesOfNumbers(const NamedValues& numbers)
{
    std::vector<FormulaName> names;
    for (const auto& [name, entry] : numbers)
        if (const double* number = std::get_if<double>(&entry); number != nullptr && isPlainName(name))
            names.push_back({name, Source::Unit, [value = *number](const Strike&) { return value; }, true});
    return names;
}

std::vector<std::string> statNames(const Lexicon& lexicon)
{
    std::vector<std::string> names(builtInStatNames.begin(), builtInStatNames.end());
    for (const auto& [name, initial] : lexicon.rules.stats)
        names.push_back(name);
    for (const std::string& resource : lexicon.resources)
        names.push_back(std::string(maximumPrefix) + resource);
    return names;
}

std::optional<Stat> findStat(const Lexicon& lexicon, std::string_view name)
{
    const std::vector<std::string> names = statNames(lexicon);
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional(static_cast<Stat>(found - names.begin())) : std::nullopt;
}

std::vector<std::string> changeableNames(const Lexicon& lexicon)
{
    std::vector<std::string> names = enumeratorNames<StrikeFigure>();
    names.insert(names.end(), takenFigureNames.begin(), takenFigureNames.end());
    const std::vector<std::string> stats = statNames(lexicon);
    names.insert(names.end(), stats.begin(), stats.end());
    for (const std::string& stat : std::span(stats).subspan(1))
        names.push_back(std::string(otherPrefix) + stat);
    return names;
}

bool isBuiltInStat(std::string_view name)
{
    static const std::vector<FormulaName> builtIn = formulaNames({}, FormulaKind::HitChance);
    const auto found = std::ranges::find(builtIn, "attacker." + std::string(name), &FormulaName::name);
    return name == "on" || (found != builtIn.end() && found->source < Source::Traits);
}

} // namespace sandtable
