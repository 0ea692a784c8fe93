#include "core/players/pulls.h"

#include "core/rules/actions/abilities.h"
#include "core/rules/objectives/objectives.h"

#include <algorithm>

namespace sandtable {
namespace {

// In points for each step beyond a post's leash, from the post itself, and from the opponent to be felled first.
constexpr double beyondALeash = 5;
constexpr double offAPost = 0.6;
constexpr double towardsAMark = 0.5;

void pullToPatient(const Judge& judge, ActionId ability, std::vector<Pull>& pulls)
{
    const World& world = judge.world;
    const AbilitySpec& spec = world.scenario().arsenal()[ability].spec;
    const Behavior behavior = behaviorFor(world.arsenal()[ability]);
    if (behavior == Behavior::UseAbility || judge.weights[behavior] == 0 || checkReady(world, judge.unit, ability))
        return;
    std::optional<Pull> best;
    for (const UnitId patient : world.scenario().unitIds()) {
        if (patient == judge.unit || !mayBeSubject(judge, ability, patient))
            continue;
        const Cell goal = world.cellOf(patient);
        const double perStep = worthOfUse(judge, ability, patient).total() / 10;
        if (perStep <= std::max(0.8, best ? best->perStep : 0) || !world.canWalkTo(judge.unit, goal))
            continue;
        const bool isNear = !checkAim(world, Cast{judge.unit, ability, world.cellOf(judge.unit), goal});
        best = Pull{behavior, goal, isNear ? spec.maxRange : std::max(1, spec.minRange), perStep};
    }
    if (best)
        pulls.push_back(*best);
}

void pullToZone(const Judge& judge, const Aim& aim, std::vector<Pull>& pulls)
{
    const World& world = judge.world;
    const bool isParty = world.sideOf(judge.unit) == world.scenario().party();
    const Zone& zone = world.scenario().plot().zones[aim.zone];
    // The other sides can only spoil a hold, and need to only while the party is there.
    if (isParty ? aim.unit.value_or(judge.unit) != judge.unit
                : (aim.spec.kind == Goal::Reach || !isEntered(world, zone, aim.unit)))
        return;
    const Cell here = world.cellOf(judge.unit);
    const auto rank = [&](Tile tile) {
        const Cell cell = world.grid().cellAt(tile);
        const UnitId there = world.occupant(cell).value_or(judge.unit);
        return std::tuple(!world.canWalkTo(judge.unit, cell) || !world.isStanding(there), there != judge.unit,
                          world.grid().distance(here, cell));
    };
    std::pair best(rank(zone.spec.tiles.front()), zone.spec.tiles.front());
    for (const Tile tile : std::span(zone.spec.tiles).subspan(1))
        if (const auto its = rank(tile); its < best.first)
            best = {its, tile};
    const Tile goal = best.second;
    // One in the zone is enough to hold it, and the rest do better to fight round it. The sturdiest goes.
    const auto isSturdier = [&](UnitId ally) {
        return world.sideOf(ally) == world.sideOf(judge.unit) && world.isFighter(ally)
            && world.scenario().unit(ally).weighsPlans && world.movementOf(ally) > 0
            && world.healthOf(ally) > world.healthOf(judge.unit) && world.canWalkTo(ally, here);
    };
    const bool isNeeded = aim.spec.kind == Goal::Reach || !isParty || zone.contains(here) || aim.unit
        || (!isEntered(world, zone, aim.unit) && std::ranges::none_of(world.scenario().unitIds(), isSturdier));
    const double weight = judge.weights[Behavior::PursueObjective] * (isNeeded ? 1 : 0.1);
    if (!std::get<0>(best.first))
        pulls.push_back({Behavior::PursueObjective, world.grid().cellAt(goal), 0,
                         weight * (aim.spec.kind == Goal::Reach ? 5 : 2.5), &zone,
                         weight * (aim.spec.kind == Goal::Reach ? 100 : 12), aim.spec.kind == Goal::Reach});
}

bool pullToPost(const Judge& judge, std::vector<Pull>& pulls)
{
    const World& world = judge.world;
    std::optional<Post> post = postOf(world, judge.unit, *judge.role);
    const double drawnBy = post ? offAPost : 0;
    const auto isToAZone = [](const Pull& pull) { return pull.zone != nullptr; };
    if (post)
        std::erase_if(pulls, isToAZone);
    else if (judge.weights[Behavior::PursueObjective] > 0 && judge.weights[Behavior::AvoidDanger] > 0
             && std::ranges::none_of(pulls, isToAZone))
        post = refugeOf(world, judge.unit, *judge.role);
    if (post) {
        const Behavior behavior = drawnBy > 0 ? Behavior::Guard : Behavior::PursueObjective;
        pulls.push_back(
            {.behavior = behavior, .goal = post->cell, .slack = post->leash, .perStep = beyondALeash, .isPost = true});
        if (drawnBy > 0)
            pulls.push_back({.behavior = behavior, .goal = post->cell, .perStep = drawnBy, .isPost = true});
    } else if (const std::optional<UnitId> mark = judge.role->first; mark && !world.scenario().isRealTime()
               && std::ranges::binary_search(judge.opponents, *mark)
               && world.canWalkTo(judge.unit, world.cellOf(*mark))) {
        pulls.push_back({Behavior::FocusFire, world.cellOf(*mark), world.scenario().unit(judge.unit).longestRange,
                         towardsAMark * judge.caution * judge.weights[Behavior::Advance]});
    }
    return post.has_value();
}

} // namespace

bool listPulls(const Judge& judge, std::vector<Pull>& pulls)
{
    const World& world = judge.world;
    for (const ActionId ability : world.scenario().unit(judge.unit).abilities)
        pullToPatient(judge, ability, pulls);
    if (const double weight = judge.weights[Behavior::Guard]; weight > 0) {
        const UnitSpec& spec = world.spec(judge.unit);
        const Cell post = world.grid().cellAt(spec.at);
        pulls.push_back({.goal = post, .slack = spec.guardRadius, .perStep = 100 * weight, .isPost = true});
        pulls.push_back({.goal = post, .perStep = 0.3 * weight, .isPost = true});
    }
    const std::vector<Aim>& aims = world.scenario().plot().aims;
    for (std::size_t index = 0; index < aims.size() && judge.weights[Behavior::PursueObjective] > 0; ++index)
        if ((aims[index].spec.kind == Goal::Reach || aims[index].spec.kind == Goal::Hold)
            && standingOf(world, index) == Standing::Pending)
            pullToZone(judge, aims[index], pulls);
    return pullToPost(judge, pulls);
}

} // namespace sandtable
