#pragma once

#include "core/grid/terrain.h"
#include "core/model/stats.h"

#include <functional>
#include <span>

// What formulas are written in: their names, and the defaults.

namespace sandtable {

/// One party to a strike, as it is at that moment.
struct Combatant {
    const UnitSpec* spec = nullptr;
    std::int64_t wounds = 0;
    const Terrain* terrain = nullptr;
    /// By Stat.
    std::span<const double> stats = spec != nullptr ? spec->flatStats : std::span<const double>();
};

struct Strike {
    Combatant attacker;
    Combatant target;
    int distance = 1;
};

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
    enum class Source : std::uint8_t { Unit, Wounds, Distance, Ground, Place, WeaponDice, Critical };

    std::string name;
    /// Ground is a property of the terrain, and Place is which terrain it is.
    Source source;
    /// Null for the weapon's dice and `critical`, which are rolled. For initiative, the unit is the attacker.
    std::function<double(const Strike&)> read;
};

/// `doer` is what the attacker is called.
std::vector<FormulaName> formulaNames(const Rules& rules, const Legend& legend, FormulaKind kind,
                                      std::string_view doer = "attacker");
/// Whether `attacker.NAME` would already mean something.
bool isBuiltInStat(std::string_view name);

} // namespace sandtable
