#pragma once

#include "core/players/worth.h"

// Where the rules have traits, the AI finds what triggers make of a move or a tile by trying it.
namespace sandtable {

struct Passing {
    /// In points.
    double worth = 0;
    /// Of getting to its end, fit to act.
    double chance = 1;
};

Passing tryMove(const Judge& judge, std::vector<Cell> path);

/// The ability, used on itself first, that does most to spare it on that move. Its worth is what it spares.
std::optional<Prospect> tryPrecautions(const Judge& judge, const std::vector<Cell>& path, const Passing& without);

/// What triggers would make of the unit's waiting on that cell until its next turn has begun, in points.
double tryWaiting(const Judge& judge, Cell cell);

} // namespace sandtable
