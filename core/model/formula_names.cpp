#include "core/model/formula_names.h"

#include "core/base/ids.h"
#include "core/base/strings.h"
#include "core/formula/formula.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using Source = FormulaName::Source;

// In the order of the FormulaKind enumerators.
constexpr std::array<std::string_view, 4> keys{"rules.formulas.hitChance", "rules.formulas.damage",
                                               "rules.formulas.criticalChance", "rules.formulas.initiative"};
constexpr std::array written{&Formulas::hitChance, &Formulas::damage, &Formulas::criticalChance, &Formulas::initiative};

struct StatName {
    std::string_view name;
    int Stats::* physical;
    /// What it is when the attacker's weapon is magical.
    int Stats::* magical = physical;
};

constexpr std::array statNames{StatName{"health", &Stats::health},
                               StatName{"speed", &Stats::speed},
                               StatName{"movement", &Stats::movement},
                               StatName{"physicalPower", &Stats::physicalPower},
                               StatName{"magicPower", &Stats::magicPower},
                               StatName{"physicalEvade", &Stats::physicalEvade},
                               StatName{"magicEvade", &Stats::magicEvade},
                               StatName{"courage", &Stats::courage},
                               StatName{"attunement", &Stats::attunement},
                               StatName{"power", &Stats::physicalPower, &Stats::magicPower},
                               StatName{"evade", &Stats::physicalEvade, &Stats::magicEvade},
                               StatName{"mind", &Stats::courage, &Stats::attunement}};

bool isMagical(const Strike& strike)
{
    return strike.attacker.spec->weapon.damageType == DamageType::Magical;
}

void addStats(const Rules& rules, const std::string& prefix, Combatant Strike::* who, std::vector<FormulaName>& names)
{
    for (const StatName& stat : statNames)
        names.push_back({prefix + std::string(stat.name), Source::Unit, [=](const Strike& s) {
                             return (s.*who).spec->stats.*(isMagical(s) ? stat.magical : stat.physical);
                         }});
    for (const auto& entry : rules.stats)
        names.push_back({prefix + entry.first, Source::Unit, [who, name = entry.first](const Strike& s) {
                             const auto& stats = (s.*who).spec->extraStats;
                             const auto found = stats.find(name);
                             return found != stats.end() ? found->second : 0;
                         }});
}

void addCondition(const Legend& legend, const std::string& prefix, Combatant Strike::* who,
                  std::vector<FormulaName>& names)
{
    names.push_back(
        {prefix + "wounds", Source::Wounds, [=](const Strike& s) { return static_cast<double>((s.*who).wounds); }});
    names.push_back({prefix + "healthLeft", Source::Wounds, [=](const Strike& s) {
                         return static_cast<double>(healthLeft(*(s.*who).spec, (s.*who).wounds));
                     }});
    names.push_back({prefix + "cover", Source::Ground, [=](const Strike& s) { return (s.*who).terrain->cover; }});
    names.push_back({prefix + "moveCost", Source::Ground, [=](const Strike& s) { return (s.*who).terrain->moveCost; }});
    for (const Terrain& terrain : legend.all())
        if (!terrain.blocksMovement && isPlainName(terrain.name))
            names.push_back(
                {prefix + "on." + terrain.name, Source::Place,
                 [who, glyph = terrain.glyph](const Strike& s) { return (s.*who).terrain->glyph == glyph ? 1 : 0; }});
}

template <typename Member>
FormulaName ofWeapon(const char* name, Member Weapon::* member)
{
    return {name, Source::Unit, [=](const Strike& s) { return static_cast<double>(s.attacker.spec->weapon.*member); }};
}

} // namespace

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

std::vector<FormulaName> formulaNames(const Rules& rules, const Legend& legend, FormulaKind kind, std::string_view doer)
{
    std::vector<FormulaName> names;
    if (kind == FormulaKind::Initiative) {
        addStats(rules, "unit.", &Strike::attacker, names);
        return names;
    }
    for (const auto& [prefix, who] :
         {std::pair(std::string(doer) + '.', &Strike::attacker), std::pair(std::string("target."), &Strike::target)}) {
        addStats(rules, prefix, who, names);
        addCondition(legend, prefix, who, names);
    }
    names.insert(names.end(),
                 {ofWeapon("weapon.power", &Weapon::power),
                  ofWeapon("weapon.multiplier", &Weapon::multiplier),
                  ofWeapon("weapon.hits", &Weapon::hits),
                  ofWeapon("weapon.minRange", &Weapon::minRange),
                  ofWeapon("weapon.maxRange", &Weapon::maxRange),
                  {"weapon.magical", Source::Unit, [](const Strike& s) { return isMagical(s) ? 1 : 0; }},
                  {"distance", Source::Distance, [](const Strike& s) { return s.distance; }}});
    if (kind == FormulaKind::Damage)
        names.insert(names.end(), {{"weapon.dice", Source::WeaponDice, {}}, {"critical", Source::Critical, {}}});
    return names;
}

bool isBuiltInStat(std::string_view name)
{
    static const std::vector<FormulaName> builtIn = formulaNames({}, {}, FormulaKind::HitChance);
    return name == "on"
        || std::ranges::find(builtIn, "attacker." + std::string(name), &FormulaName::name) != builtIn.end();
}

} // namespace sandtable
