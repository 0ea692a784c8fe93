#include "core/ai/ai.h"

#include "core/ai/real_time_ai.h"
#include "core/rules/conversation.h"
#include "core/rules/hostility.h"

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

// Whether no tile in reach is any nearer to the unit's errand.
bool isHeldUp(const Battle& battle, UnitId unit, WalkDistances& distances)
{
    const std::optional<Cell> goal = errandOf(battle.world(), unit);
    if (!goal || battle.world().occupant(*goal))
        return true;
    const WalkDistances::Table walk = distances.from(*goal);
    const int left = walk.to(battle.world().cellOf(unit));
    return std::ranges::none_of(battle.reach(unit).destinations(), [&](Cell cell) { return walk.to(cell) < left; });
}

void listOpponents(const Battle& battle, UnitId unit, AiScratch& scratch)
{
    const World& world = battle.world();
    const Scenario& scenario = world.scenario();
    const bool seeksExit = scenario.seeksExit(world.sideOf(unit));
    // Most units fight everybody, and asking about each opponent would be much of a turn's work. One that cannot get
    // on towards the exit must fight its way there, through calm units too.
    const bool fightsAll = world.isHostile(unit) && !scenario.unit(unit).keepsWatch
        && (!seeksExit || isHeldUp(battle, unit, scratch.walk));
    for (const UnitId rival : scenario.rivalsOf(world.sideOf(unit)))
        if (fightsAll ? world.isStanding(rival) : isQuarry(world, unit, rival))
            scratch.opponents.push_back(rival);

    // On its way to talk it spares the calm, unless they have kept it from moving.
    if (!scenario.cuedListeners().empty() && !turns::allowanceOf(world, unit).move && cueFor(world, unit))
        std::erase_if(scratch.opponents, [&](UnitId rival) { return !world.isHostile(rival); });
}

// The unit's own behaviours, and those that the moment adds.
std::span<const Behavior> profileOf(const World& world, UnitId unit, std::vector<Behavior>& buffer)
{
    const std::span<const Behavior> own = behaviorsOf(world, unit);
    const bool talks =
        isInConversation(world, unit) || (!world.scenario().cuedListeners().empty() && cueFor(world, unit));
    const bool holdsCards = world.isHostile(unit) && std::ranges::any_of(world.scenario().reserves(), [&](UnitId card) {
                                return world.isFaceDown(card) && world.sideOf(card) == world.sideOf(unit);
                            });
    if ((!talks && !holdsCards) || world.spec(unit).ai == AiProfile::Idle)
        return own;
    buffer.assign(own.begin(), own.end());
    if (talks)
        buffer.push_back(Behavior::Converse);
    if (holdsCards)
        buffer.push_back(Behavior::FlipReserve);
    if (holdsCards && world.scenario().playsKnockEarly())
        buffer.push_back(Behavior::KnockEarly);
    std::ranges::sort(buffer, std::greater(), [](Behavior behavior) { return infoOf(behavior).priority; });
    return buffer;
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
        listOpponents(battle, unit, m_scratch);
    const Situation now{battle, unit, allowance, m_scratch.opponents, m_scratch};

    const std::span<const Behavior> profile = profileOf(world, unit, m_scratch.profile);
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

std::span<const UnitId> Ai::unitsWithOrders(const Battle& battle)
{
    std::vector<UnitId>& units = m_scratch.shortlist;
    units.clear();
    for (const UnitId unit : battle.scenario().unitIds())
        if (impulseOf(battle, unit).order)
            units.push_back(unit);
    realtime::shuffle(battle.world(), units, 2);
    return units;
}

Explanation Ai::explain(const Battle& battle, UnitId unit)
{
    Explanation explanation;
    decide(battle, unit, &explanation);
    return explanation;
}

} // namespace sandtable
