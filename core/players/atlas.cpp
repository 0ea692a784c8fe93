#include "core/players/atlas.h"

namespace sandtable {

Atlas::Atlas(const Scenario& scenario, std::size_t budgetBytes)
    : m_scenario(&scenario)
    , m_isReversible(scenario.gaits().size() == 1 && scenario.source().map.heights.empty())
    // Only traits repaint the ground, which needs a second set of tables.
    , m_budgetBytes(budgetBytes / scenario.gaits().size() / (scenario.hasLargeUnits() ? 2 : 1)
                    / (scenario.hasMechanics() ? 2 : 1))
    , m_tables(scenario.gaits().size() * limits::unitSize)
    , m_repaintedTables(m_tables.size())
{
}

void Atlas::startOver(const World& world)
{
    for (std::unique_ptr<WalkDistances>& tables : m_repaintedTables)
        tables.reset();
    m_ground = world.ground();
}

std::unique_ptr<WalkDistances> Atlas::makeTables(const Ground& ground, std::size_t gait, int goalSize) const
{
    return std::make_unique<WalkDistances>(ground.walkways[gait].grid, m_budgetBytes, goalSize);
}

} // namespace sandtable
