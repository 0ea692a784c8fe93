#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

#include <optional>

namespace sandtable::realtime {

/// Whether the unit's walk ends within the coming tick, so that a next step ordered now follows without a pause.
bool isAboutToStop(const World& world, UnitId unit);

/// One step for a held direction. It slides along a wall that bars a diagonal, and crosses allies and bodies.
std::optional<Move> stepTowards(const World& world, UnitId unit, Tile direction);

} // namespace sandtable::realtime
