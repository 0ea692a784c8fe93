#pragma once

#include "core/grid/walk_distances.h"
#include "core/model/limits.h"
#include "core/rules/world.h"

namespace sandtable {

/// Walk distances for each gait, on the board as it is now. A table is valid until the next is asked for.
class Atlas {
public:
    /// The scenario must outlive it.
    explicit Atlas(const Scenario& scenario, std::size_t budgetBytes = WalkDistances::defaultBudgetBytes);

    /// The cost to that walker, from anywhere, of coming to the cell.
    WalkDistances::Table towards(const World& world, UnitId walker, Cell goal)
    {
        return towards(world, walker, Footprint{goal});
    }
    WalkDistances::Table towards(const World& world, UnitId walker, UnitId goal)
    {
        return towards(world, walker, world.footprintOf(goal));
    }
    /// From where the walker is.
    int stepsTo(const World& world, UnitId walker, UnitId goal)
    {
        // On level ground one table, from the walker, serves for every goal.
        if (m_isReversible) [[likely]]
            return towards(world, walker, world.cellOf(walker)).to(world.cellOf(goal));
        return towards(world, walker, goal).to(world.cellOf(walker));
    }

private:
    WalkDistances::Table towards(const World& world, UnitId walker, Footprint goal)
    {
        const bool isRepainted = world.ground() && !world.ground()->isWalkedAsBefore;
        if (isRepainted && m_ground != world.ground()) [[unlikely]]
            startOver(world);
        const std::size_t gait = m_isReversible ? 0 : world.scenario().unit(walker).gait;
        std::unique_ptr<WalkDistances>& tables =
            (isRepainted ? m_repaintedTables
                         : m_tables)[gait * limits::unitSize + static_cast<std::size_t>(goal.size - 1)];
        if (!tables) [[unlikely]]
            tables = makeTables(isRepainted ? *m_ground : m_scenario->ground(), gait, goal.size);
        return tables->from(goal.at);
    }
    void startOver(const World& world);
    std::unique_ptr<WalkDistances> makeTables(const Ground& ground, std::size_t gait, int goalSize) const;

    const Scenario* m_scenario;
    bool m_isReversible;
    /// Of each of the tables.
    std::size_t m_budgetBytes;
    /// By gait, and then by the size of the goal.
    std::vector<std::unique_ptr<WalkDistances>> m_tables;
    /// The same for the last board on which an effect has changed the steps.
    std::shared_ptr<const Ground> m_ground;
    std::vector<std::unique_ptr<WalkDistances>> m_repaintedTables;
};

} // namespace sandtable
