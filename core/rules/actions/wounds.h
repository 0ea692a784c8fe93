#pragma once

#include "core/rules/world.h"

namespace sandtable {

/// Adds wounds, reports the cause (a Hit or Damaged, whose `healthLeft` it fills in) and any knock-out.
template <typename Harm>
void wound(World& world, UnitId unit, Harm cause, Events& events);

/// Raises the health left to `health`. A knocked-out unit stands again.
void restoreHealth(World& world, UnitId unit, int health, Events& events, std::optional<UnitId> by = {});
/// Adds to the health left, up to the maximum.
void heal(World& world, UnitId unit, int amount, std::optional<UnitId> by, Events& events);

/// Deals the damage of a cell that the unit walks into. False if it does none.
bool enterTerrain(World& world, UnitId unit, Cell cell, Events& events);

} // namespace sandtable
