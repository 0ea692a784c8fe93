#pragma once

#include "core/rules/world.h"

namespace sandtable {

/// Adds wounds, reports the cause (a Hit or Damaged, whose `healthLeft` it fills in) and any knock-out.
/// `blow` is the scene of whatever deals it, and null for a tester's command. Gives the health that was really lost.
template <typename Harm>
int wound(World& world, UnitId unit, Harm&& cause, Events& events, const Scene* blow = nullptr);

/// Raises the health left to `health`. A knocked-out unit stands again.
void restoreHealth(World& world, UnitId unit, int health, Events& events, std::optional<UnitId> by = {});
/// Adds to the health left, up to the maximum.
void heal(World& world, UnitId unit, int amount, std::optional<UnitId> by, Events& events);

} // namespace sandtable
