#pragma once

#include "core/base/ids.h"
#include "core/model/ability_specs.h"
#include "core/model/encounter.h"
#include "core/scenario/strike_odds.h"

namespace sandtable {

struct Ability {
    AbilitySpec spec;
    std::optional<StatusId> status;
    /// Never Automatic.
    Affects affects = Affects::Opponents;
};

/// An encounter's abilities and statuses, each by name.
struct Arsenal {
    std::vector<Ability> abilities;
    std::vector<StatusSpec> statuses;

    explicit Arsenal(const Encounter& encounter);

    const Ability& operator[](AbilityId id) const { return abilities[indexOf(id)]; }
    const StatusSpec& operator[](StatusId id) const { return statuses[indexOf(id)]; }
    /// Each failure suggests the nearest name.
    Result<AbilityId> findAbility(std::string_view name) const;
    Result<StatusId> findStatus(std::string_view name) const;
};

/// Whether its bearer is better off, taking a higher stat to be a better one.
bool isBoon(const StatusSpec& status);
StatusIcon iconOf(const StatusSpec& status);

/// The value that a status may change under that name, or nothing if it names none.
std::optional<double> changeableStat(const UnitSpec& unit, std::string_view name);
/// Adds the status's changes. A built-in stat does not go below 0.
void applyChanges(const StatusSpec& status, UnitSpec& unit);

/// What an ability's formulas call the unit that uses it.
inline constexpr std::string_view abilityUser = "user";
/// Works an ability out as a strike whose damage is its amount. A refusal's path is the ability's field.
Result<StrikeCalculator> calculatorFor(const AbilitySpec& ability, const Rules& rules, const Legend& legend);
/// "amount" or "hitChance".
std::string_view abilityKeyOf(FormulaKind kind);

} // namespace sandtable
