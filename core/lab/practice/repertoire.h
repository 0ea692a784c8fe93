#pragma once

#include "core/scenario/role_table.h"

namespace sandtable {

/// What one side's plans can be made of, leaving out what could not matter in its encounter.
struct Repertoire {
    /// Those that follow the plan.
    std::vector<UnitId> units;
    std::vector<UnitId> opponents;
    /// Those that matter more often are listed more often.
    std::vector<Habit> habits;
    /// Where the side can walk, nearest first.
    std::vector<Cell> cells;
    std::vector<Cell> startCells;
    /// Of a usual battle, in a post's measure of time.
    int length = 2;
};

/// False where its level could change nothing, as with healing for one that cannot heal.
bool canMatterTo(const Scenario& scenario, UnitId unit, Habit habit);
/// The side must have a unit that follows a plan.
Repertoire repertoireOf(const Scenario& scenario, SideId side, int length);

} // namespace sandtable
