#pragma once

#include "core/players/behaviors.h"
#include "core/players/controller.h"
#include "core/players/planner.h"

namespace sandtable {

/// Plays each unit of one scenario by the behaviours that its `ai` field gives it.
class Ai final : public Controller {
public:
    explicit Ai(const Scenario& scenario, std::size_t tableBudgetBytes = WalkDistances::defaultBudgetBytes);

    Decision choose(const Battle& battle, UnitId unit) override;
    /// In turns: what a standing unit does next; outside its turn, what it would do with a whole one.
    Decision decide(const Battle& battle, UnitId unit, Explanation* explanation = nullptr);
    Explanation explain(const Battle& battle, UnitId unit);

private:
    std::optional<Decision> weigh(const Situation& now, std::span<const BehaviorEntry> profile, int priority,
                                  Explanation* explanation);

    AiScratch m_scratch;
    std::size_t m_tableBudgetBytes;
    /// What the tables of distances are for; null for the scenario's board.
    std::shared_ptr<const Ground> m_ground;
    Planner m_planner;
};

} // namespace sandtable
