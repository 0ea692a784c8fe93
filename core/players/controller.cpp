#include "core/players/controller.h"

#include "core/players/ai.h"

namespace sandtable {

Controllers::Controllers(const Scenario& scenario, std::size_t tableBudgetBytes)
    : m_bySide(scenario.sideIds().size(), std::make_shared<Ai>(scenario, tableBudgetBytes))
{
}

std::span<const UnitId> Controllers::unitsWithOrders(const Battle& battle)
{
    m_due.clear();
    for (const UnitId unit : battle.scenario().unitIds())
        if (choose(battle, unit).order)
            m_due.push_back(unit);
    realtime::shuffle(battle.world(), m_due, 2);
    return m_due;
}

} // namespace sandtable
