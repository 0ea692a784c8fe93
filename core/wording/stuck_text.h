#pragma once

#include "core/rules/world.h"

#include <string>

namespace sandtable {

/// What a unit has done of late, which the board does not show.
struct Lull {
    /// Its own turns or, in real time, seconds, since anybody was hurt.
    int rounds = 0;
    bool hasStruck = false;
};

/// Why a standing unit does not bring the battle to an end, to follow its name: "is idle". Empty for one that is on its
/// way, and only needs more time.
std::string whyStuck(const World& world, UnitId unit, Lull lull);

} // namespace sandtable
