#include "core/players/ai.h"

#include "core/players/real_time_ai.h"
#include "core/players/stealth.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/perception/hostility.h"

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
bool isHeldUp(const Battle& battle, UnitId unit, Atlas& distances)
{
    const std::optional<Cell> goal = errandOf(battle.world(), unit);
    if (!goal || battle.world().occupant(*goal))
        return true;
    const WalkDistances::Table walk = distances.towards(battle.world(), unit, *goal);
    const int left = walk.to(battle.world().cellOf(unit));
    return std::ranges::none_of(battle.reach(unit).destinations(), [&](Cell cell) { return walk.to(cell) < left; });
}

// Whoever is in its way may be about to walk on.
bool waitsForAPatrol(const World& world, UnitId unit, const Role& role, Atlas& distances)
{
    const auto isPassing = [&](UnitId watcher) {
        return world.isFighter(watcher) && world.spec(watcher).patrol.size() > 1
            && world.grid().distance(world.cellOf(unit), world.cellOf(watcher)) <= threatRange(world, unit);
    };
    return std::ranges::any_of(world.scenario().watchers(), isPassing) && Watch(world, unit, role, distances).hasEyes();
}

std::span<const UnitId> listOpponents(const Battle& battle, UnitId unit, const Role& role, AiScratch& scratch)
{
    const World& world = battle.world();
    const Scenario& scenario = world.scenario();
    const bool seeksExit = scenario.seeksExit(world.sideOf(unit));
    // Most units fight everybody, and asking about each opponent would be much of a turn's work. One that cannot get
    // on towards the exit must fight its way there, through calm units too.
    const bool fightsAll = world.isHostile(unit) && !scenario.unit(unit).keepsWatch
        && (!seeksExit || (isHeldUp(battle, unit, scratch.walk) && !waitsForAPatrol(world, unit, role, scratch.walk)));
    const std::span<const UnitId> rivals = scenario.rivalsOf(world.sideOf(unit));
    scratch.opponents.resize(std::max(scratch.opponents.size(), rivals.size()));
    auto end = scratch.opponents.begin();
    for (const UnitId rival : rivals) {
        *end = rival;
        end += (fightsAll ? world.isFighter(rival) : isQuarry(world, unit, rival)) ? 1 : 0;
    }

    // On its way to talk it spares the calm, unless they have kept it from moving.
    if (!scenario.cuedListeners().empty() && !turns::allowanceOf(world, unit).move && cueFor(world, unit))
        end = std::remove_if(scratch.opponents.begin(), end, [&](UnitId rival) { return !world.isHostile(rival); });
    return {scratch.opponents.begin(), end};
}

// The unit's own behaviours, and those that the moment adds.
std::span<const BehaviorEntry> profileOf(const World& world, UnitId unit, const Role& role,
                                         std::vector<BehaviorEntry>& buffer)
{
    const std::span<const BehaviorEntry> own = behaviorsOf(world, unit);
    const Scenario& scenario = world.scenario();
    if (!world.state().conversation && scenario.cuedListeners().empty() && scenario.reserves().empty()
        && !scenario.seeksExit(world.sideOf(unit)))
        return own;

    const bool talks =
        isInConversation(world, unit) || (!world.scenario().cuedListeners().empty() && cueFor(world, unit));
    const bool holdsCards = world.isHostile(unit) && std::ranges::any_of(world.scenario().reserves(), [&](UnitId card) {
                                return world.isFaceDown(card) && world.sideOf(card) == world.sideOf(unit);
                            });
    const bool leaves = world.scenario().seeksExit(world.sideOf(unit));
    if ((!talks && !holdsCards && !leaves) || world.spec(unit).ai.profile == AiProfile::Idle)
        return own;
    buffer.assign(own.begin(), own.end());
    const auto add = [&](Behavior behavior) {
        // One that runs for it moves before it thinks of striking.
        const bool runs = behavior == Behavior::SeekExit && role[Habit::Run] > 0;
        const BehaviorEntry entry{behavior, runs ? infoOf(Behavior::Attack).priority + 1 : infoOf(behavior).priority};
        buffer.insert(std::ranges::lower_bound(buffer, entry.priority, std::greater(), &BehaviorEntry::priority),
                      entry);
    };
    if (leaves)
        add(Behavior::SeekExit);
    if (talks)
        add(Behavior::Converse);
    if (holdsCards)
        add(Behavior::FlipReserve);
    if (holdsCards && world.scenario().playsKnockEarly())
        add(Behavior::KnockEarly);
    return buffer;
}

// The behaviours that answer by themselves know only of a move and an action.
bool isAffordable(const World& world, UnitId unit, const Decision& decision)
{
    if (decision.order
        && (std::holds_alternative<Talk>(*decision.order) || std::holds_alternative<Flip>(*decision.order)))
        return stockInTurn(world, unit, ResourceId::Action) > 0;
    if (const std::optional<Turn>& turn = world.state().turn;
        decision.order && std::holds_alternative<Knock>(*decision.order))
        return !turn || turn->unit != unit || (!turn->moved && !turn->acted);
    return !decision.target || std::ranges::any_of(world.scenario().unit(unit).weapons, [&](ActionId id) {
        const Action& weapon = world.arsenal()[id];
        return canPayBoth(world, unit, world.arsenal().moveCosts, weapon.costs, decision.moveTo ? 1 : 0)
            && !checkAim(world, unit, weapon.weapon.value(), decision.moveTo.value_or(world.cellOf(unit)),
                         world.cellOf(*decision.target));
    });
}

inline std::optional<Decision> consider(const Situation& now, const Method& method, Trial* trial)
{
    std::optional<Decision> decision = method.consider(now, trial);
    if (now.battle.scenario().hasMechanics() && decision && !isAffordable(now.battle.world(), now.unit, *decision))
        decision.reset();
    return decision;
}

std::optional<Decision> ask(const Situation& now, Behavior behavior, Explanation* explanation)
{
    const Method& method = methodOf(behavior);
    const std::optional<Verdict> unmet = unmetNeed(method.needs, now.allowance);
    if (explanation == nullptr)
        return unmet ? std::nullopt : consider(now, method, nullptr);
    Trial& trial = *std::ranges::find(explanation->trials, behavior, &Trial::behavior);
    const std::optional<Decision> decision = unmet ? std::nullopt : consider(now, method, &trial);
    trial.verdict = decision ? Verdict::Chosen : unmet.value_or(Verdict::NoCandidate);
    if (decision && behavior != Behavior::DefaultBehavior)
        explanation->plans.clear();
    return decision;
}

// Gives each behaviour of that priority its part in the best plan.
void noteWeighing(const World& world, int priority, const std::optional<Decision>& decision, Explanation& explanation)
{
    // A lapse or a role brings in parts that its list does not have.
    for (const Behavior part : {Behavior::Mistake, Behavior::Guard, Behavior::Flee}) {
        const bool hasAPart = part == Behavior::Mistake
            ? isInALapse(world, explanation.unit)
            : explanation.plans.front().parts[part] != 0 || (decision && decision->behavior == part);
        if (hasAPart && std::ranges::count(explanation.trials, part, &Trial::behavior) == 0)
            explanation.trials.insert(std::ranges::find(explanation.trials, priority, &Trial::priority),
                                      {.behavior = part, .criteria = {}, .candidates = {}, .priority = priority});
    }
    for (Trial& trial : explanation.trials) {
        if (trial.priority != priority || (!isWeighed(trial.behavior) && trial.behavior != Behavior::Mistake))
            continue;
        trial.plan = explanation.plans.front();
        trial.points = explanation.plans.front().parts[trial.behavior];
        trial.verdict = decision ? Verdict::Weighed : Verdict::NoCandidate;
        if (decision && decision->behavior == trial.behavior)
            trial.verdict = Verdict::Chosen;
    }
}

} // namespace

Ai::Ai(const Scenario& scenario, std::size_t tableBudgetBytes)
    : m_roles(scenario.roles())
    , m_scratch{Atlas(scenario, tableBudgetBytes)}
{
}

// A plan may have an ally go first, or a unit with nothing to do wait for the opponents to come.
std::optional<Command> Ai::orderOfPlay(const Battle& battle, UnitId unit, const Decision& usual) const
{
    const World& world = battle.world();
    if (battle.activeUnit() != unit || world.state().conversation)
        return std::nullopt;
    if (world.rules().turnOrder == TurnOrder::Sides)
        if (const std::optional<UnitId> ally = allyToGoFirst(battle, unit, m_roles))
            return Activate{*ally};
    const bool isIdle = !usual.moveTo && !usual.target && !usual.order;
    return isIdle && roleOf(world, unit, m_roles)[Habit::Delay] > 0 && !battle.check(Delay{unit})
        ? std::optional<Command>(Delay{unit})
        : std::nullopt;
}

Decision Ai::decide(const Battle& battle, UnitId unit, Explanation* explanation)
{
    Decision decision = decideByBehaviors(battle, unit, explanation);
    if (followsAPlan(battle.world().spec(unit).ai.profile))
        if (const std::optional<Command> order = orderOfPlay(battle, unit, decision))
            decision = {Behavior::DefaultBehavior, {}, {}, order};
    if (explanation != nullptr)
        explanation->decision = decision;
    return decision;
}

inline Situation Ai::situationOf(const Battle& battle, UnitId unit, const Role& role)
{
    const World& world = battle.world();
    const turns::Allowance allowance = turns::allowanceOf(world, unit);
    const std::span<const UnitId> opponents =
        allowance.move || allowance.action ? listOpponents(battle, unit, role, m_scratch) : std::span<const UnitId>();
    // What is left of a split move is for the behaviours that weigh it.
    const bool hasSetOut = world.rules().board.splitMoves && movementLeft(world, unit) < world.movementOf(unit);
    return {battle, unit, {allowance.move && !hasSetOut, allowance.action}, opponents, m_scratch, role};
}

void Ai::weighAs(const Battle& battle, UnitId unit, const Role& role, Explanation& explanation)
{
    explanation = {unit, {}, {}};
    const AiSpec tactician{AiProfile::Tactician};
    weigh(situationOf(battle, unit, role), tactician.behaviors(), infoOf(Behavior::Attack).priority, &explanation);
}

Decision Ai::decideByBehaviors(const Battle& battle, UnitId unit, Explanation* explanation)
{
    const World& world = battle.world();
    const Situation now = situationOf(battle, unit, roleOf(world, unit, m_roles));
    const std::span<const BehaviorEntry> profile = profileOf(world, unit, now.role, m_scratch.profile);
    if (explanation != nullptr) {
        *explanation = {unit, {}, {}};
        for (const BehaviorEntry& entry : profile)
            explanation->trials.push_back(
                {.behavior = entry.behavior, .criteria = {}, .candidates = {}, .priority = entry.priority});
    }

    int weighedPriority = 0;
    for (const BehaviorEntry& entry : profile) {
        if (isWeighed(entry.behavior) && std::exchange(weighedPriority, entry.priority) == entry.priority)
            continue;
        const std::optional<Decision> decision = isWeighed(entry.behavior)
            ? weigh(now, profile, entry.priority, explanation)
            : ask(now, entry.behavior, explanation);
        if (decision)
            return *decision;
    }
    return {};
}

std::optional<Decision> Ai::weigh(const Situation& now, std::span<const BehaviorEntry> profile, int priority,
                                  Explanation* explanation)
{
    const World& world = now.battle.world();
    Judge judge{world, now.unit, now.opponents, weightsAt(profile, priority), &now.role};
    if (&now.role != &plainRole)
        judge.weights = weightsFor(world, now.unit, now.role, judge.weights);
    const std::optional<Decision> decision =
        m_planner.weigh(now.battle, judge, m_scratch.walk, explanation != nullptr ? &explanation->plans : nullptr);
    if (explanation != nullptr)
        noteWeighing(world, priority, decision, *explanation);
    return decision;
}

Decision Ai::choose(const Battle& battle, UnitId unit)
{
    const World& world = battle.world();
    if (battle.scenario().isRealTime())
        return m_recall.decision(world, unit, [&] {
            const Impulse impulse = impulseOf(battle, unit, roleOf(world, unit, m_roles));
            return Decision{impulse.behavior, {}, {}, impulse.order};
        });
    const turns::Allowance left = turns::allowanceOf(world, unit);
    if (!left.move && !left.action && !battle.state().conversation)
        return {};
    // The behaviours that answer by themselves are quicker than remembering.
    if (!battle.scenario().unit(unit).weighsPlans)
        return decide(battle, unit);
    return m_recall.decision(world, unit, [&] { return decide(battle, unit); });
}

void Ai::listDue(const Battle& battle, std::vector<UnitId>& due)
{
    const World& world = battle.world();
    m_recall.listDue(world, due, [&](UnitId unit) {
        return impulseOf(battle, unit, roleOf(world, unit, m_roles)).order.has_value();
    });
}

std::optional<Cell> Ai::deploymentOf(const Battle& battle, UnitId unit)
{
    return roleOf(battle.world(), unit, m_roles).deploysAt;
}

Explanation Ai::explain(const Battle& battle, UnitId unit)
{
    Explanation explanation;
    decide(battle, unit, &explanation);
    return explanation;
}

} // namespace sandtable
