#pragma once

#include "core/grid/walk_distances.h"
#include "core/players/controller.h"

#include <memory>

namespace sandtable {

/// A controller for each side. Controllers keep scratch space, so each thread needs its own.
class Controllers {
public:
    /// Every side begins with the AI that its units' fields ask for.
    explicit Controllers(const Scenario& scenario, std::size_t tableBudgetBytes = WalkDistances::defaultBudgetBytes);
    Controllers(const Scenario& scenario, const std::shared_ptr<Controller>& ofEverySide);

    void assign(SideId side, std::shared_ptr<Controller> controller)
    {
        m_bySide[indexOf(side)] = std::move(controller);
    }
    Decision choose(const Battle& battle, UnitId unit)
    {
        return m_bySide[indexOf(battle.world().sideOf(unit))]->choose(battle, unit);
    }
    /// Empty unless the unit is where the file put it, and its controller has a place for it that the gate allows.
    std::optional<Deploy> deploymentOf(const Battle& battle, UnitId unit);
    /// Real time: the units that have an order to be given at this tick, in the order drawn from the seed.
    std::span<const UnitId> unitsWithOrders(const Battle& battle);

private:
    std::vector<std::shared_ptr<Controller>> m_bySide;
    std::vector<UnitId> m_due;
};

} // namespace sandtable
