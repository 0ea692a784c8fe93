#pragma once

#include "core/model/encounter.h"
#include "core/model/strike.h"
#include "core/model/variables.h"

#include <functional>
#include <span>

// What formulas are written in: their names, and the defaults.

namespace sandtable {

enum class FormulaKind : std::uint8_t { HitChance, Damage, CriticalChance, Initiative };
inline constexpr std::array formulaKinds{FormulaKind::HitChance, FormulaKind::Damage, FormulaKind::CriticalChance,
                                         FormulaKind::Initiative};

/// `rules.formulas.damage`.
std::string_view keyOf(FormulaKind kind);
std::optional<FormulaKind> formulaKindOf(std::string_view key);

/// The default, with the rules' own numbers in it.
std::string defaultFormula(const Rules& rules, FormulaKind kind);
/// The user's, else the default.
std::string formulaText(const Rules& rules, FormulaKind kind);
bool hasOwnFormulas(const Rules& rules);

struct FormulaName {
    enum class Source : std::uint8_t {
        Unit,
        Wounds,
        Distance,
        Ground,
        Place,
        WeaponDice,
        CriticalDice,
        Critical,
        Traits,
        Company,
        Relief,
        Facing
    };

    std::string name;
    /// Ground is a property of the terrain, and Place is which terrain it is. Traits and Company need a strike's
    /// particulars, and Company is a count of units. Relief and Facing are of the two units' positions.
    Source source;
    /// Null for the weapon's dice and `critical`, which are rolled. For initiative, the unit is the attacker.
    std::function<double(const Strike&)> read;
    /// It means something with no other unit and no action.
    bool isOfOneself = false;
    bool isOfTarget = false;
    /// The stat that it is with a physical weapon, and with a magical one.
    std::optional<std::pair<Stat, Stat>> stat = {};
    /// For a name whose source is Traits.
    std::optional<Variable> variable = {};

    /// What its value hangs on. A remembered strike is taken to hold for as long as these stay the same.
    Variables variables() const;
};

/// All in an encounter that gives formulas their names.
struct Lexicon {
    Rules rules;
    Legend legend = {};
    /// By TraitId: the traits, and then the statuses.
    std::vector<std::string> traits = {};
    /// By ResourceId.
    std::vector<std::string> resources = {};
};

Lexicon lexiconOf(const Encounter& encounter);

/// Whose formula it is. A rule's calls the two attacker and target, a trait's self and other, and an ability's either
/// user and target or self and other.
enum class Naming : std::uint8_t { Rule, Ability, Trait };

std::vector<FormulaName> formulaNames(const Lexicon& lexicon, FormulaKind kind, Naming naming = Naming::Rule);
/// For the formulas of effects, modifiers, triggers and stats.
std::vector<FormulaName> partFormulaNames(const Lexicon& lexicon, Naming naming);
/// Those that are numbers.
std::vector<FormulaName> namesOfNumbers(const NamedValues& numbers);
/// With the user's own stats, and then `max.NAME` for each resource.
std::optional<Stat> findStat(const Lexicon& lexicon, std::string_view name);
/// By Stat.
std::vector<std::string> statNames(const Lexicon& lexicon);
/// All that a modifier can change.
std::vector<std::string> changeableNames(const Lexicon& lexicon);
/// Whether `attacker.NAME` would already mean something.
bool isBuiltInStat(std::string_view name);

} // namespace sandtable
