#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

namespace sandtable {

// Abilities, under any clock.

/// One use of an ability.
struct Cast {
    UnitId unit{};
    AbilityId ability{};
    /// Where the user stands, or would.
    Cell from{};
    Cell aim{};
};

/// The commands' units and tile must exist.
Cast castOf(const World& world, const Use& command);
Cast castOf(const World& world, const UseAt& command);

/// Null for an ability that the unit does not have.
const Charge* chargeOf(const World& world, UnitId unit, AbilityId ability);
/// How many of its turns, or ticks in real time, until the cooldown is over.
std::int64_t waitFor(const World& world, const Charge& charge);
/// Why the unit could not use it on anybody now.
std::optional<Refusal> checkReady(const World& world, UnitId unit, AbilityId ability);
/// Why the ability could do nothing to that unit, wherever it were.
std::optional<Refusal> checkSubject(const World& world, UnitId user, AbilityId ability, UnitId subject);
/// Range and sight.
std::optional<Refusal> checkAim(const World& world, const Cast& cast);
/// Walls shelter what is behind them.
bool isInArea(const World& world, AbilityId ability, Cell aim, Cell cell);
std::vector<Cell> cellsInArea(const World& world, AbilityId ability, Cell aim);
/// Whom it would act on, in list order.
std::vector<UnitId> subjectsOf(const World& world, const Cast& cast);
/// All of the above. An ability must have somebody to act on.
std::optional<Refusal> checkCast(const World& world, const Use& command);
std::optional<Refusal> checkCast(const World& world, const UseAt& command);
/// Whether a standing unit still has a use of an ability that would revive this one.
bool canBeRevived(const World& world, UnitId unit);

Strike strikeOf(const World& world, UnitId user, AbilityId ability, UnitId subject);
/// The one source of an ability's figures. Its "damage" is the amount, whatever the effect.
const Forecast& forecast(const World& world, UnitId user, AbilityId ability, UnitId subject);

/// Takes a use and starts the cooldown.
void spend(World& world, const Cast& cast, Events& events);
void resolveCast(World& world, const Cast& cast, Events& events);

} // namespace sandtable
