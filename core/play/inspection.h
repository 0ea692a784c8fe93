#pragma once

#include "core/battle/battle.h"
#include "core/players/ai.h"

namespace sandtable {

/// All that one unit can do at one moment.
struct Inspection {
    UnitId unit{};
    std::vector<turns::OrderEntry> turnOrder;
    /// By y and then x.
    std::vector<Cell> reach;
    /// For each of those.
    std::vector<int> movesLeft;
    std::vector<Cell> sight;
    /// In list order, allies included.
    std::vector<UnitId> targets;
    /// Empty for a unit that is not standing.
    std::optional<Explanation> explanation;
};

Inspection inspect(const Battle& battle, UnitId unit);

} // namespace sandtable
