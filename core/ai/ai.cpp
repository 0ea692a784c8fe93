#include "core/ai/ai.h"

namespace sandtable {
namespace {

std::optional<Verdict> unmetNeed(turns::Allowance needs, turns::Allowance left)
{
    if (needs.action && !left.action)
        return Verdict::AlreadyActed;
    if (needs.move && !left.move)
        return Verdict::AlreadyMoved;
    return std::nullopt;
}

} // namespace

Ai::Ai(const Scenario& scenario, std::size_t tableBudgetBytes)
    : m_scratch{WalkDistances(scenario.grid(), tableBudgetBytes)}
{
}

Decision Ai::decide(const Battle& battle, UnitId unit, Explanation* explanation)
{
    const World& world = battle.world();
    const turns::Allowance allowance = turns::allowanceOf(world, unit);
    m_scratch.opponents.clear();
    if (allowance.move || allowance.action)
        for (const UnitId rival : world.scenario().rivalsOf(world.sideOf(unit)))
            if (world.isStanding(rival))
                m_scratch.opponents.push_back(rival);
    const Situation now{battle, unit, allowance, m_scratch.opponents, m_scratch};

    const std::span<const Behavior> profile = behaviorsOf(world.spec(unit).ai);
    if (explanation != nullptr) {
        *explanation = {unit, {}, {}};
        for (const Behavior behavior : profile)
            explanation->trials.push_back({behavior, Verdict::NotTried, {}, {}});
    }
    for (std::size_t i = 0; i < profile.size(); ++i) {
        const BehaviorInfo& info = infoOf(profile[i]);
        Trial* trial = explanation != nullptr ? &explanation->trials[i] : nullptr;
        const std::optional<Verdict> unmet = unmetNeed(info.needs, allowance);
        const std::optional<Decision> decision = unmet ? std::nullopt : info.consider(now, trial);
        if (explanation != nullptr) {
            trial->verdict = decision ? Verdict::Chosen : unmet.value_or(Verdict::NoCandidate);
            explanation->decision = decision.value_or(Decision{});
        }
        if (decision)
            return *decision;
    }
    return {};
}

Explanation Ai::explain(const Battle& battle, UnitId unit)
{
    Explanation explanation;
    decide(battle, unit, &explanation);
    return explanation;
}

} // namespace sandtable
