#pragma once

#include "core/base/memory.h"
#include "core/players/atlas.h"

#include <functional>

namespace sandtable {

/// A walk that may take several turns.
struct Way {
    /// From the unit's own cell, which is the only one if it is there already. Empty if there is no way.
    std::vector<Cell> cells;
    bool doesHarm = false;
};

/// Finds the way where heading straight for a goal will not do: round harmful ground, bodies and opponents, or to a
/// tile from which something out of reach can be struck. It keeps its buffers.
class Wayfinder {
public:
    using Test = std::function<bool(Cell)>;

    /// The cheapest way to a free cell that passes `isGoal`. Harm counts by the share of the unit's health that it
    /// takes, and a way that would knock it out is none. Cells that pass `isShunned` are worth a long detour.
    Way find(const World& world, UnitId unit, const Test& isGoal, const Test& isShunned = {});
    /// Whether any ground would harm the unit.
    bool hasHazards(const World& world, UnitId unit);
    /// Whether the walk that a table of distances gives crosses such ground.
    bool crossesHazard(const World& world, UnitId unit, WalkDistances::Table toGoal);
    /// For real time, where the AI has no tables of its own.
    Atlas& distances(const World& world);

private:
    struct Visit {
        std::int64_t cost = std::numeric_limits<std::int64_t>::max();
        Cell from{};
        double harm = 0;
        /// What the move in progress has cost, since the last cell that it could stop on.
        int moved = 0;
        /// For entering it; below 0 until that is first asked.
        int toll = -1;
    };

    /// As the last search found it.
    Way wayBetween(Cell start, Cell goal) const;

    /// By place in the legend.
    std::vector<double> m_harms;
    /// Whom those were measured against.
    std::optional<UnitId> m_partner;
    /// Of the walks that tables give.
    Memory<std::optional<Cell>> m_firstHazards{16'384};
    std::vector<Visit> m_visits;
    std::optional<Atlas> m_distances;
};

/// The next cell of the walk that a table gives, on the walker's grid; the same one at its end.
Cell stepDown(const Grid& grid, WalkDistances::Table toGoal, Cell from);

} // namespace sandtable
