#include "core/players/behaviors.h"

#include "core/players/by_forecast.h"
#include "core/players/card_play.h"
#include "core/players/conduct.h"
#include "core/players/contest.h"
#include "core/players/detours.h"
#include "core/players/might.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/perception/hostility.h"

#include <ranges>

namespace sandtable {
namespace {

using enum Merit;

std::optional<Decision> finishFromHere(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const Cell here = world.cellOf(now.unit);
    Contest<ScanOrder> contest(trial);
    for (const UnitId target : now.scratch.shortlist)
        if (!checkTarget(world, now.unit, here, target))
            contest.offer(here, target, world.grid().scanRank(world.cellOf(target)));
    if (const Candidate* best = contest.close())
        return Decision{Behavior::DefeatNearbyOpponent, std::nullopt, best->opponent};
    return std::nullopt;
}

std::optional<Decision> finishAfterMoving(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    Contest<WalkDistance, ReachOrder, ScanOrder> contest(trial);
    for (const UnitId target : now.scratch.shortlist) {
        const Cell goal = world.cellOf(target);
        if (world.distance(now.unit, target)
            > world.movementOf(now.unit) * world.grid().spanOfAStep() + world.scenario().unit(now.unit).longestRange)
            continue;
        const WalkDistances::Table walk = now.scratch.walk.towards(world, now.unit, target);
        const std::span<const Cell> reach = now.battle.reach(now.unit).destinations();
        for (std::size_t i = 0; i < reach.size(); ++i) {
            const int steps = walk.to(reach[i]);
            if ((steps != noRoute || !world.scenario().hasPlainMoves() || world.grid().hasRelief())
                && contest.isWorthOffering(steps) && !checkTarget(world, now.unit, reach[i], target))
                contest.offer(reach[i], target, steps, i, world.grid().scanRank(goal));
        }
    }
    if (const Candidate* best = contest.close())
        return Decision{Behavior::DefeatNearbyOpponent, best->cell, best->opponent};
    return std::nullopt;
}

std::optional<Decision> defeatNearbyOpponent(const Situation& now, Trial* trial)
{
    now.scratch.shortlist.clear();
    for (const UnitId opponent : now.opponents)
        if (isFinishable(now.battle.world(), now.unit, opponent))
            now.scratch.shortlist.push_back(opponent);

    if (now.scratch.shortlist.empty() && trial == nullptr)
        return std::nullopt;
    std::optional<Decision> decision = finishFromHere(now, trial);
    if (!decision && now.allowance.move)
        decision = finishAfterMoving(now, trial);
    return decision;
}

std::optional<Decision> attackNearestOpponent(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    if (world.scenario().isPositional() && mayShiftFirst(now)) [[unlikely]]
        return attackByForecast(now, trial);
    const Cell here = world.cellOf(now.unit);
    Contest<WalkDistance, HitChance, ScanOrder> contest(trial);
    // Large units' corners may be much farther apart than they are.
    const int range = world.scenario().hasLargeUnits() ? std::numeric_limits<int>::max()
                                                       : world.scenario().unit(now.unit).longestRange;
    for (const UnitId target : now.opponents) {
        const Cell goal = world.cellOf(target);
        if (world.grid().distance(here, goal) > range || checkAim(world, now.unit, here, goal))
            continue;
        contest.offer(here, target, now.scratch.walk.stepsTo(world, now.unit, target),
                      forecast(world, now.unit, target).hitChance.percent, world.grid().scanRank(goal));
    }
    if (const Candidate* best = contest.close())
        return Decision{Behavior::AttackNearestOpponent, std::nullopt, best->opponent};
    return std::nullopt;
}

// A move changes each walk distance by at most the unit's movement, so an opponent more than twice that beyond the
// nearest one cannot be the nearest from any tile in reach. Gives the steps to the nearest.
int shortlistNearOpponents(const Situation& now)
{
    const World& world = now.battle.world();
    const WalkDistances::Table walk = now.scratch.walk.towards(world, now.unit, world.cellOf(now.unit));
    int least = noRoute;
    for (const UnitId opponent : now.opponents)
        least = std::min(least, walk.to(world.cellOf(opponent)));
    const int horizon = std::min(noRoute - 1, least + 2 * world.movementOf(now.unit));
    std::vector<UnitId>& near = now.scratch.shortlist;
    near.resize(now.opponents.size());
    auto end = near.begin();
    for (const UnitId opponent : now.opponents) {
        *end = opponent;
        end += walk.to(world.cellOf(opponent)) <= horizon ? 1 : 0;
    }
    near.erase(end, near.end());
    return least;
}

// Whether a tile qualifies is as good as random, so each is written first and counted afterwards, without a branch.
template <typename Test>
std::span<const std::uint32_t> placesWhere(AiScratch& scratch, std::size_t count, Test qualifies)
{
    scratch.places.resize(std::max(scratch.places.size(), count));
    std::size_t found = 0;
    for (std::size_t place = 0; place < count; ++place) {
        scratch.places[found] = static_cast<std::uint32_t>(place);
        found += qualifies(place) ? 1U : 0U;
    }
    return {scratch.places.data(), found};
}

using ApproachContest = Contest<WalkDistance, HitChance, HealthLeft, ReachOrder>;

// No tile is nearer than one step, and in the thick of a fight some tile in reach is that near. Those are found without
// any table of distances.
std::optional<Cell> approachBeside(const Situation& now, std::span<const Cell> reach)
{
    const World& world = now.battle.world();
    std::vector<std::uint16_t>& beside = now.scratch.beside;
    beside.resize(world.grid().cellCount());
    const auto mark = [&](UnitId opponent, std::size_t number) {
        std::apply([&](auto... cell) { ((beside[indexOf(cell)] = static_cast<std::uint16_t>(number)), ...); },
                   world.grid().neighbours(world.cellOf(opponent)));
    };
    const std::span<const UnitId> near = now.scratch.shortlist;
    for (const UnitId opponent : std::views::reverse(near))
        mark(opponent, indexOf(opponent) + 1);
    ApproachContest contest(nullptr);
    for (const std::uint32_t i : placesWhere(now.scratch, reach.size(),
                                             [&](std::size_t place) { return beside[indexOf(reach[place])] != 0; })) {

        const auto opponent = static_cast<UnitId>(beside[indexOf(reach[i])] - 1);
        contest.offer(reach[i], opponent, 1, forecast(world, now.unit, opponent).hitChance.percent,
                      world.healthLeft(opponent), i);
    }
    for (const UnitId opponent : near)
        mark(opponent, 0);
    if (const Candidate* best = contest.close())
        return best->cell;
    return std::nullopt;
}

std::optional<Decision> moveTowardNearestOpponent(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    if (world.scenario().isPositional() || world.scenario().gaits().size() > 1) [[unlikely]]
        return approachByForecast(now, trial);
    const int stepsAway = shortlistNearOpponents(now);
    if (now.scratch.shortlist.empty())
        return std::nullopt;

    const std::span<const Cell> reach = now.battle.reach(now.unit).destinations();
    if (trial == nullptr && world.grid().isPlain() && stepsAway <= world.movementOf(now.unit) + 1)
        if (const std::optional<Cell> cell = approachBeside(now, reach))
            return Decision{Behavior::MoveTowardNearestOpponent, cell, std::nullopt};

    std::vector<std::uint32_t>& nearest = now.scratch.nearest;
    nearest.resize(std::max(nearest.size(), reach.size()));
    std::fill_n(nearest.begin(), reach.size(), ~0U);
    // Packed like this, the least number is the nearest opponent with ties to list order, and finding it takes no
    // branch.
    constexpr unsigned idBits = 16;
    std::uint32_t least = ~0U;
    for (const UnitId opponent : now.scratch.shortlist) {
        const WalkDistances::Table walk = now.scratch.walk.towards(world, now.unit, opponent);
        for (std::size_t i = 0; i < reach.size(); ++i) {
            const std::uint32_t packed =
                static_cast<std::uint32_t>(walk.to(reach[i])) << idBits | static_cast<std::uint32_t>(opponent);
            nearest[i] = std::min(nearest[i], packed);
            least = std::min(least, packed);
        }
    }

    ApproachContest contest(trial);
    const std::uint32_t mostSteps = trial == nullptr ? least >> idBits : ~0U;
    for (const std::uint32_t i : placesWhere(
             now.scratch, reach.size(), [&](std::size_t place) { return nearest[place] >> idBits <= mostSteps; })) {

        const auto opponent = static_cast<UnitId>(nearest[i] & 0xFFFFU);
        contest.offer(reach[i], opponent, nearest[i] >> idBits, forecast(world, now.unit, opponent).hitChance.percent,
                      world.healthLeft(opponent), i);
    }
    if (const Candidate* best = contest.close())
        return Decision{Behavior::MoveTowardNearestOpponent, best->cell, std::nullopt};
    return std::nullopt;
}

std::optional<Decision> walkTowards(const Situation& now, Trial* trial, Behavior behavior, Cell goal, UnitId about)
{
    const WalkDistances::Table walk = now.scratch.walk.towards(now.battle.world(), now.unit, goal);
    const std::span<const Cell> reach = now.battle.reach(now.unit).destinations();
    Contest<WalkDistance, ReachOrder> contest(trial);
    for (std::size_t i = 0; i < reach.size(); ++i)
        if (walk.to(reach[i]) < walk.to(now.battle.world().cellOf(now.unit))
            && (behavior != Behavior::Converse || !now.battle.scenario().isExit(reach[i])))
            contest.offer(reach[i], about, walk.to(reach[i]), i);
    if (const Candidate* best = contest.close())
        return Decision{behavior, best->cell, std::nullopt};
    return std::nullopt;
}

// Along the way if it has one, and otherwise straight on, but neither to its death nor into a patrol's sight.
std::optional<Decision> pickAWay(const Situation& now, Trial* trial, Behavior behavior, Cell goal, const Way& way,
                                 const Watch& watch)
{
    const World& world = now.battle.world();
    const WalkDistances::Table walk = now.scratch.walk.towards(now.battle.world(), now.unit, goal);
    const auto stepsFrom = [&](Cell cell) {
        const auto place = std::ranges::find(way.cells, cell);
        if (way.cells.empty())
            return walk.to(cell);
        return place != way.cells.end() ? static_cast<int>(way.cells.end() - place) - 1 : noRoute;
    };
    const Reach& reach = now.battle.reach(now.unit);
    const double bearable = way.cells.empty() || way.doesHarm ? world.healthLeft(now.unit) : 1;
    const Cell here = world.cellOf(now.unit);
    const bool mustHide = watch.isPatrolled(here);
    Contest<WalkDistance, ReachOrder> contest(trial);
    for (std::size_t place = 0; const Cell cell : reach.destinations()) {
        const int steps = stepsFrom(cell);
        if ((mustHide || steps < stepsFrom(here)) && reach.arrivalAt(place).harm < bearable
            && contest.isWorthOffering(steps) && (steps == 0 || !watch.isPatrolled(cell)))
            contest.offer(cell, now.unit, steps, place);
        ++place;
    }
    if (const Candidate* best = contest.close())
        return Decision{behavior, best->cell, std::nullopt};
    return mustHide ? walkTowards(now, trial, behavior, goal, now.unit) : std::nullopt;
}

std::optional<Decision> runErrand(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const std::optional<Cell> goal = errandOf(world, now.unit);
    if (!goal || postOf(world, now.unit, now.role))
        return std::nullopt;
    const Behavior behavior = errandBehaviorOf(world, now.unit);
    if (!world.scenario().unit(now.unit).weighsPlans)
        return walkTowards(now, trial, behavior, *goal, now.unit);
    const Watch watch(world, now.unit, now.role, now.scratch.walk);
    const bool isStraight = !watch.hasSentries()
        && !loreOf(world).ways.crossesHazard(world, now.unit, now.scratch.walk.towards(world, now.unit, *goal));
    const Way way = isStraight ? Way{} : wayTo(world, now.unit, *goal, nullptr, 0, watch);
    return pickAWay(now, trial, behavior, *goal, way, watch);
}

std::optional<Decision> converse(const Situation& now, Trial* trial)
{
    const World& world = now.battle.world();
    const auto toGive = [](std::optional<Command> order) { return Decision{Behavior::Converse, {}, {}, order}; };
    if (const std::optional<Conversation>& open = world.state().conversation; open && open->talker == now.unit)
        return toGive(cuedAnswer(world));
    const std::optional<Cue> cue = cueFor(world, now.unit);
    if (!cue)
        return std::nullopt;
    // With its action spent, it waits there for its next turn.
    if (const Talk talk{now.unit, cue->listener}; !check(world, talk))
        return toGive(now.allowance.action ? std::optional<Command>(talk) : std::nullopt);
    return now.allowance.move ? walkTowards(now, trial, Behavior::Converse, world.cellOf(cue->listener), cue->listener)
                              : std::nullopt;
}

std::optional<Decision> endTheTurn(const Situation& /*now*/, Trial* /*trial*/)
{
    return Decision{};
}

constexpr turns::Allowance anAction{.move = false, .action = true};
constexpr turns::Allowance aMove{.move = true, .action = false};
constexpr turns::Allowance nothing{.move = false, .action = false};

// In the order of the Behavior enumerators, from DefeatNearbyOpponent.
constexpr std::array methods{Method{anAction, defeatNearbyOpponent},
                             Method{anAction, attackNearestOpponent},
                             Method{aMove, moveTowardNearestOpponent},
                             Method{nothing, endTheTurn},
                             Method{aMove, runErrand},
                             Method{aMove, runErrand},
                             Method{aMove, runErrand},
                             Method{aMove, runErrand},
                             Method{nothing, converse},
                             Method{{}, knockEarly},
                             Method{anAction, flipReserve}};

} // namespace

const Method& methodOf(Behavior behavior)
{
    return methods[indexOf(behavior) - weighedCount];
}

std::span<const BehaviorEntry> behaviorsOf(const World& world, UnitId unit)
{
    using enum Behavior;
    const ScenarioUnit& own = world.scenario().unit(unit);
    const Alert alert = world.unit(unit).mind.alert;
    if (alert == Alert::Chasing || own.spec.ai.profile == AiProfile::Idle || world.scenario().seeksExit(own.side))
        return own.behaviors;
    static const std::array watching{entryFor(AttackNearestOpponent), entryFor(WatchDoor), entryFor(DefaultBehavior)};
    static const std::array wary{entryFor(AttackNearestOpponent), entryFor(Patrol), entryFor(DefaultBehavior)};
    static const std::array searching{entryFor(Search), entryFor(DefaultBehavior)};
    if (alert == Alert::Searching)
        return searching;
    if (alert == Alert::Watching)
        return watching;
    return std::span(wary).subspan(alert == Alert::Calm ? 1 : 0);
}

Behavior errandBehaviorOf(const World& world, UnitId unit)
{
    if (world.scenario().seeksExit(world.sideOf(unit)))
        return Behavior::SeekExit;
    const Alert alert = world.unit(unit).mind.alert;
    if (alert == Alert::Searching)
        return Behavior::Search;
    return alert == Alert::Watching ? Behavior::WatchDoor : Behavior::Patrol;
}

} // namespace sandtable
