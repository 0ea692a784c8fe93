#pragma once

#include "core/base/ids.h"
#include "core/model/ability_specs.h"
#include "core/model/encounter.h"
#include "core/scenario/strike_odds.h"

namespace sandtable {

struct Ability {
    AbilitySpec spec;
    std::optional<StatusId> status;
    /// Never Auto.
    Affects affects = Affects::Opponents;
    /// In the clock's own measure: ticks, or the ends of its user's turns, that of the use included.
    std::int64_t cooldown = 0;
};

struct StatChange {
    Stat stat{};
    double amount = 0;
    /// A built-in stat stays within the limits of its field.
    const FieldInfo* field = nullptr;

    double appliedTo(double value) const;
};

struct Status : StatusSpec {
    /// In its bearer's turns, or in ticks in real time.
    int duration = 0;
    /// Those of its `changes` that are valid.
    std::vector<StatChange> statChanges = {};
};

/// An encounter's abilities and statuses, each by name.
struct Arsenal {
    std::vector<Ability> abilities;
    std::vector<Status> statuses;

    explicit Arsenal(const Encounter& encounter);

    const Ability& operator[](AbilityId id) const { return abilities[indexOf(id)]; }
    const Status& operator[](StatusId id) const { return statuses[indexOf(id)]; }
    /// Each failure suggests the nearest name.
    Result<AbilityId> findAbility(std::string_view name) const;
    Result<StatusId> findStatus(std::string_view name) const;
};

/// Whether its bearer is better off, taking a higher stat to be a better one.
bool isBoon(const StatusSpec& status);
StatusIcon iconOf(const StatusSpec& status);

/// Empty for a name that is no stat, and for health, so that a status ending can never knock its bearer out.
std::optional<Stat> changeableStat(const ExtraStats& own, std::string_view name);

/// What an ability's formulas call the unit that uses it.
inline constexpr std::string_view abilityUser = "user";
/// Works an ability out as a strike whose damage is its amount. A refusal's path is the ability's field.
Result<StrikeCalculator> calculatorFor(const AbilitySpec& ability, const Rules& rules, const Legend& legend);
/// "amount" or "hitChance".
std::string_view abilityKeyOf(FormulaKind kind);

} // namespace sandtable
