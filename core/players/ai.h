#pragma once

#include "core/players/behaviors.h"
#include "core/players/controller.h"
#include "core/players/planner.h"
#include "core/players/recall.h"

namespace sandtable {

/// Plays each unit of one scenario by the behaviours that its `ai` field gives it.
class Ai final : public Controller {
public:
    explicit Ai(const Scenario& scenario, std::size_t tableBudgetBytes = WalkDistances::defaultBudgetBytes);

    /// In place of the scenario's roles, by unit. They must outlive their use.
    void follow(std::span<const Role> roles) { m_roles = roles; }
    std::span<const Role> roles() const { return m_roles; }

    Decision choose(const Battle& battle, UnitId unit) override;
    void listDue(const Battle& battle, std::vector<UnitId>& due) override;
    std::optional<Cell> deploymentOf(const Battle& battle, UnitId unit) override;
    /// In turns: what a standing unit does next; outside its turn, what it would do with a whole one.
    Decision decide(const Battle& battle, UnitId unit, Explanation* explanation = nullptr);
    Explanation explain(const Battle& battle, UnitId unit);
    /// In turns: the plans that its weighed behaviours would find, were that its role.
    void weighAs(const Battle& battle, UnitId unit, const Role& role, Explanation& explanation);

private:
    Situation situationOf(const Battle& battle, UnitId unit, const Role& role);
    std::optional<Command> orderOfPlay(const Battle& battle, UnitId unit, const Decision& usual) const;
    Decision decideByBehaviors(const Battle& battle, UnitId unit, Explanation* explanation);
    std::optional<Decision> weigh(const Situation& now, std::span<const BehaviorEntry> profile, int priority,
                                  Explanation* explanation);

    std::span<const Role> m_roles;
    AiScratch m_scratch;
    Planner m_planner;
    Recall m_recall;
};

} // namespace sandtable
