#include "core/play/controllers.h"

#include "core/play/expert.h"
#include "core/players/ai.h"

namespace sandtable {
namespace {

class AiWithExperts final : public Controller {
public:
    AiWithExperts(const Scenario& scenario, std::size_t tableBudgetBytes)
        : m_ai(scenario, tableBudgetBytes)
        , m_expert(scenario)
    {
    }

    Decision choose(const Battle& battle, UnitId unit) override
    {
        return battle.world().spec(unit).ai.profile == AiProfile::Expert ? m_expert.choose(battle, unit)
                                                                         : m_ai.choose(battle, unit);
    }
    std::optional<Cell> deploymentOf(const Battle& battle, UnitId unit) override
    {
        return m_ai.deploymentOf(battle, unit);
    }

private:
    Ai m_ai;
    Expert m_expert;
};

std::shared_ptr<Controller> aiFor(const Scenario& scenario, std::size_t tableBudgetBytes)
{
    if (scenario.has(AiProfile::Expert) && !scenario.isRealTime())
        return std::make_shared<AiWithExperts>(scenario, tableBudgetBytes);
    return std::make_shared<Ai>(scenario, tableBudgetBytes);
}

} // namespace

Controllers::Controllers(const Scenario& scenario, std::size_t tableBudgetBytes)
    : Controllers(scenario, aiFor(scenario, tableBudgetBytes))
{
}

Controllers::Controllers(const Scenario& scenario, const std::shared_ptr<Controller>& ofEverySide)
    : m_bySide(scenario.sideIds().size(), ofEverySide)
{
}

std::optional<Deploy> Controllers::deploymentOf(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    const std::optional<Cell> cell = m_bySide[indexOf(world.sideOf(unit))]->deploymentOf(battle, unit);
    if (!cell || cell == world.cellOf(unit) || world.tileOf(unit) != world.spec(unit).at
        || checkStop(world, unit, world.grid().tileAt(*cell)))
        return std::nullopt;
    const Deploy deploy{unit, world.grid().tileAt(*cell)};
    return battle.check(deploy) ? std::nullopt : std::optional(deploy);
}

std::span<const UnitId> Controllers::unitsWithOrders(const Battle& battle)
{
    m_due.clear();
    if (std::ranges::count(m_bySide, m_bySide.front()) == std::ssize(m_bySide))
        m_bySide.front()->listDue(battle, m_due);
    else
        std::ranges::copy_if(battle.scenario().unitIds(), std::back_inserter(m_due),
                             [&](UnitId unit) { return choose(battle, unit).order.has_value(); });
    realtime::shuffle(battle.world(), m_due, 2);
    return m_due;
}

} // namespace sandtable
