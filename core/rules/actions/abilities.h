#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

namespace sandtable {

// Who can use which ability on whom, under any clock. performance.h carries uses out.

/// One use of an ability.
struct Cast {
    UnitId unit{};
    ActionId ability{};
    /// Where the user stands, or would.
    Cell from{};
    Cell aim{};
    /// Whom it was ordered at, since bodies that are ignored can share a cell.
    std::optional<UnitId> target = {};
};

/// The cell to aim at for that target from there: its nearest.
Cell aimAt(const World& world, UnitId user, Cell from, UnitId target);

/// The commands' units and tile must exist.
Cast castOf(const World& world, const Use& command);
Cast castOf(const World& world, const UseAt& command);

/// Its own, and those that it is lent at this moment.
std::vector<ActionId> abilitiesOf(const World& world, UnitId unit);

/// Null for an ability that the unit can never have.
const Charge* chargeOf(const World& world, UnitId unit, ActionId ability);
/// How many of its turns, or ticks in real time, until the cooldown is over.
std::int64_t waitFor(const World& world, const Charge& charge);
/// Its uses and its cooldown alone.
std::optional<Refusal> checkCharge(const World& world, UnitId unit, ActionId ability);
/// Why the unit could not use it on anybody, leaving aside whether its turn has a move or an action left.
std::optional<Refusal> checkReady(const World& world, UnitId unit, ActionId ability);
/// Why the ability could do nothing to that unit, wherever it were.
std::optional<Refusal> checkSubject(const World& world, UnitId user, ActionId ability, UnitId subject);
/// Range and sight.
std::optional<Refusal> checkAim(const World& world, const Cast& cast);
Area areaOf(const World& world, const Cast& cast);
/// Whom it would act on, in list order.
std::vector<UnitId> subjectsOf(const World& world, const Cast& cast);
/// All of the above. An ability must have somebody to act on, unless it does something to the tile.
std::optional<Refusal> checkCast(const World& world, const Use& command);
std::optional<Refusal> checkCast(const World& world, const UseAt& command);
/// Whether a standing unit still has a use of an ability that would revive this one.
bool canBeRevived(const World& world, UnitId unit);

/// Takes a use and starts the cooldown, if the unit has the ability, and reports it.
void spend(World& world, const Cast& cast, Events& events);

} // namespace sandtable
