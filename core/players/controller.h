#pragma once

#include "core/battle/battle.h"
#include "core/grid/walk_distances.h"
#include "core/players/decision.h"

#include <memory>

namespace sandtable {

/// Plays a side. What the side may know of the battle is its Observation.
class Controller {
public:
    virtual ~Controller() = default;

    /// In turns, for the unit whose turn it is. In real time, for each unit on each tick: only the `order` counts,
    /// and whoever gives one is asked again once the units drawn before it have had theirs.
    virtual Decision choose(const Battle& battle, UnitId unit) = 0;
};

/// A controller for each side. Controllers keep scratch space, so each thread needs its own.
class Controllers {
public:
    /// Every side begins with the AI that its units' fields ask for.
    explicit Controllers(const Scenario& scenario, std::size_t tableBudgetBytes = WalkDistances::defaultBudgetBytes);

    void assign(SideId side, std::shared_ptr<Controller> controller)
    {
        m_bySide[indexOf(side)] = std::move(controller);
    }
    Decision choose(const Battle& battle, UnitId unit)
    {
        return m_bySide[indexOf(battle.world().sideOf(unit))]->choose(battle, unit);
    }
    /// Real time: the units that have an order to be given at this tick, in the order drawn from the seed.
    std::span<const UnitId> unitsWithOrders(const Battle& battle);

private:
    std::vector<std::shared_ptr<Controller>> m_bySide;
    std::vector<UnitId> m_due;
};

} // namespace sandtable
