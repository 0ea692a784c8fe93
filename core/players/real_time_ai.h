#pragma once

#include "core/battle/battle.h"
#include "core/players/decision.h"

namespace sandtable {

/// What a unit's AI is doing in real time. Like everything it remembers, this follows from the state alone.
struct Impulse {
    Behavior behavior = Behavior::DefaultBehavior;
    /// Whom it is fighting or dodging.
    std::optional<UnitId> opponent = {};
    /// Where it is going.
    std::optional<Cell> goal = {};
    /// Empty when what it is already doing will do.
    std::optional<Command> order = {};
    /// It lets a patrol go by first.
    bool isHiding = false;
};

Impulse impulseOf(const Battle& battle, UnitId unit, const Role& role);
/// By its role in the scenario.
Impulse impulseOf(const Battle& battle, UnitId unit);

} // namespace sandtable
