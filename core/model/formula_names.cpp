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

bool isMagical(const Strike& strike)
{
    return strike.attacker.spec->weapon.damageType == DamageType::Magical;
}

void addStats(const Rules& rules, const std::string& prefix, Combatant Strike::* who, std::vector<FormulaName>& names)
{
    // The second is the stat that is read when the attacker's weapon is magical.
    const auto add = [&](std::string_view name, std::size_t physical, std::size_t magical) {
        names.push_back({prefix + std::string(name), Source::Unit,
                         [=](const Strike& s) { return (s.*who).stats[isMagical(s) ? magical : physical]; }});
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
