#include "core/rules/world.h"

namespace sandtable {

World::World(const Scenario& scenario, BattleSeed seed)
    : m_scenario(&scenario)
    , m_occupants(scenario.grid().cellCount(), nobody)
{
    reset(seed);
}

void World::reset(BattleSeed seed)
{
    liftUnits();
    std::vector<UnitState> units = std::move(m_state.units);
    units.clear();
    m_state = State{};
    m_state.units = std::move(units);
    for (const UnitId id : m_scenario->unitIds()) {
        const ScenarioUnit& start = m_scenario->unit(id);
        m_state.units.push_back(
            {grid().cellAt(start.spec.at), start.spec.actionTimer, start.spec.wounds, Dice(seed, start.diceStream)});
        if (isKnockedOut(id))
            mutableUnit(id).timer = 0;
    }
    indexUnits();
}

void World::restore(const State& state)
{
    liftUnits();
    m_state = state;
    indexUnits();
}

void World::reseed(BattleSeed seed)
{
    for (const UnitId id : m_scenario->unitIds())
        mutableUnit(id).dice = Dice(seed, m_scenario->unit(id).diceStream);
}

void World::place(UnitId id, Cell cell)
{
    m_occupants[indexOf(cellOf(id))] = nobody;
    m_occupants[indexOf(cell)] = id;
    mutableUnit(id).at = cell;
    ++m_layoutRevision;
}

void World::setWounds(UnitId id, std::int64_t wounds)
{
    const bool wasStanding = isStanding(id);
    mutableUnit(id).wounds = wounds;
    if (isStanding(id) != wasStanding)
        ++m_layoutRevision;
}

void World::liftUnits()
{
    for (const UnitState& unit : m_state.units)
        m_occupants[indexOf(unit.at)] = nobody;
}

void World::indexUnits()
{
    for (const UnitId id : m_scenario->unitIds())
        m_occupants[indexOf(cellOf(id))] = id;
    ++m_layoutRevision;
}

} // namespace sandtable
