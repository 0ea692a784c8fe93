#pragma once

#include "core/battle/battle.h"

#include <string>

namespace sandtable {

/// Why the battle refuses a command, with the names and figures involved.
std::string describe(const Battle& battle, const Command& command, Refusal refusal);

/// Why a unit cannot move to or strike at a tile, for the refusals of checkStop, reach and checkTarget.
std::string describeObstacle(const World& world, UnitId unit, Tile tile, Refusal refusal,
                             std::optional<ActionId> wielded = {});

} // namespace sandtable
