#pragma once

#include "core/players/worth.h"

namespace sandtable {

/// Somewhere that a behaviour wants the unit to be.
struct Pull {
    Behavior behavior = Behavior::Guard;
    Cell goal{};
    /// Within this many steps it is content.
    int slack = 0;
    double perStep = 0;
    /// For being in the zone; null for none.
    const Zone* zone = nullptr;
    double onArrival = 0;
    /// Getting to the zone is all that it takes.
    bool isARace = false;
    /// It is somewhere to wait, and to strike from within the slack.
    bool isPost = false;
};

/// Appends the pulls of healing, reviving, guarding, the objectives and its role. True if it is to wait at a post.
bool listPulls(const Judge& judge, std::vector<Pull>& pulls);

} // namespace sandtable
