#pragma once

#include "core/players/behaviors.h"
#include "core/players/planner.h"

namespace sandtable {

/// Decides for the units of one scenario. It holds only scratch space, so each thread needs its own.
class Ai {
public:
    explicit Ai(const Scenario& scenario, std::size_t tableBudgetBytes = WalkDistances::defaultBudgetBytes);

    /// What a standing unit does next; outside its turn, what it would do with a whole one.
    Decision decide(const Battle& battle, UnitId unit, Explanation* explanation = nullptr);
    Explanation explain(const Battle& battle, UnitId unit);

    /// Real time: the units whose AI has an order to give at this tick, in the order drawn from the seed.
    std::span<const UnitId> unitsWithOrders(const Battle& battle);

private:
    std::optional<Decision> weigh(const Situation& now, std::span<const BehaviorEntry> profile, int priority,
                                  Explanation* explanation);

    AiScratch m_scratch;
    Planner m_planner;
};

} // namespace sandtable
