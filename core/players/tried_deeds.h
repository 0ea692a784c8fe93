#pragma once

#include "core/players/worth.h"

// Where the rules have traits, the AI finds what a deed or a move is worth by trying it.
namespace sandtable {

/// A tile that the unit might act from.
struct Stand {
    Cell cell{};
    double score = 0;
};

/// Appends each deed worth doing, once for each of the few stands that it was tried from. The first stand is where the
/// unit is. A deed's worth includes that of the best which the turn could still pay for after it.
void tryDeeds(const Judge& judge, std::span<const Stand> stands, std::vector<Prospect>& prospects);

/// What triggers would make of a move.
struct Passing {
    /// In points.
    double worth = 0;
    /// Of getting to its end, fit to act.
    double chance = 1;
};

Passing tryMove(const Judge& judge, std::vector<Cell> path);

} // namespace sandtable
