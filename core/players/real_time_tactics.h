#pragma once

#include "core/players/worth.h"

namespace sandtable {

/// What a unit's weighed behaviours want of it in real time. The first, by priority, that wants anything is followed.
struct Urge {
    Behavior behavior = Behavior::Advance;
    std::optional<Deed> deed = {};
    /// Where to go. With neither this nor a deed, it keeps away from the nearest opponent.
    std::optional<Cell> goal = {};
    /// Any tile of it will do for the goal.
    const Zone* zone = nullptr;
};

/// Empty when it had best close on its nearest opponent, as the classic AI would.
std::optional<Urge> urgeOf(const World& world, UnitId unit, const Role& role, std::optional<UnitId> quarry);

} // namespace sandtable
