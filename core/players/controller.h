#pragma once

#include "core/battle/battle.h"
#include "core/players/decision.h"

namespace sandtable {

/// Plays a side. What the side may know of the battle is its Observation.
class Controller {
public:
    virtual ~Controller() = default;

    /// In turns, for the unit whose turn it is. In real time, for each unit on each tick: only the `order` counts,
    /// and whoever gives one is asked again once the units drawn before it have had theirs.
    virtual Decision choose(const Battle& battle, UnitId unit) = 0;
    /// Real time, for one that plays every side: appends the units that have an order to give, in list order.
    virtual void listDue(const Battle& battle, std::vector<UnitId>& due)
    {
        for (const UnitId unit : battle.scenario().unitIds())
            if (choose(battle, unit).order)
                due.push_back(unit);
    }
    /// Asked once for each unit, as the battle begins: where in its start zone it is to stand, if anywhere else.
    virtual std::optional<Cell> deploymentOf(const Battle& /*battle*/, UnitId /*unit*/) { return std::nullopt; }
};

} // namespace sandtable
