#include "core/players/footwork.h"

#include "core/players/detours.h"
#include "core/players/might.h"

namespace sandtable {
namespace {

// So few steps that the clock's route to there is no short cut.
constexpr std::size_t legOfAWay = 3;
// How often one that sneaks looks about.
constexpr int ticksBetweenLooks = 4;

// A search is not repeated while it walks what the last one found, and only twice a second once it has long stood.
bool needsNoSearch(const World& world, UnitId unit)
{
    const Stride& stride = world.stride(unit);
    const std::int64_t overdue = countOf(world.state().tick) - countOf(stride.replanAt);
    if (!stride.route.empty())
        return overdue < 0;
    return overdue > realTimeTicksPerSecond && overdue % (realTimeTicksPerSecond / 2) != 0;
}

Cell endOfLeg(const World& world, const Way& way)
{
    std::size_t place = std::min(legOfAWay, way.cells.size() - 1);
    // The clock's routes know nothing of triggers, and would cut a corner across them.
    const auto headingAt = [&](std::size_t step) {
        return world.grid().tileAt(way.cells[step]) - world.grid().tileAt(way.cells[step - 1]);
    };
    for (std::size_t step = 2; step <= place && world.scenario().hasMechanics(); ++step)
        place = headingAt(step) != headingAt(1) ? step - 1 : place;
    while (place + 1 < way.cells.size() && !world.isFree(way.cells[place]))
        ++place;
    return way.cells[place];
}

Impulse goAlong(const World& world, UnitId unit, Impulse impulse, const Way& way)
{
    if (way.cells.size() < 2)
        return stay(world, unit, impulse);
    impulse = goTo(world, unit, impulse, endOfLeg(world, way), Urgency::AtOnce);
    impulse.goal = way.cells.back();
    return impulse;
}

// Empty when the next steps are clear, or there is nowhere to hide.
std::optional<Impulse> lieLow(const World& world, UnitId unit, Impulse impulse, const Way& ahead, const Watch& watch)
{
    const auto isPatrolled = [&](Cell cell) { return watch.isPatrolled(cell); };
    if (std::ranges::none_of(std::span(ahead.cells).first(std::min(ahead.cells.size(), legOfAWay + 1)), isPatrolled))
        return std::nullopt;
    impulse.isHiding = true;
    if (!isPatrolled(world.cellOf(unit)))
        return stay(world, unit, impulse);
    const std::optional<Cell> hideout = sidestep(world, unit, unit, sidestepRadius, [&](Point, Cell cell) {
        return !isPatrolled(cell) && !watch.isGuarded(cell);
    });
    return hideout ? std::optional(goTo(world, unit, impulse, *hideout, Urgency::AtOnce)) : std::nullopt;
}

Way firstSteps(const World& world, UnitId unit, WalkDistances::Table toGoal)
{
    Way way{{world.cellOf(unit)}};
    while (way.cells.size() <= legOfAWay)
        way.cells.push_back(stepDown(world.gridFor(unit), toGoal, way.cells.back()));
    return way;
}

} // namespace

Impulse goTo(const World& world, UnitId unit, Impulse impulse, Cell goal, Urgency urgency)
{
    const UnitState& state = world.unit(unit);
    const bool isOnItsWay = world.stride(unit).route.empty() ? goal == state.at : goal == world.stride(unit).goal;
    const bool mayPlan = world.stride(unit).replanAt <= world.state().tick
        || (urgency == Urgency::AtOnce && goal != world.stride(unit).goal);
    impulse.goal = goal;
    if (!isOnItsWay && mayPlan && world.canWalkTo(unit, goal))
        impulse.order = Steer{unit, world.grid().tileAt(goal)};
    return impulse;
}

Impulse stay(const World& world, UnitId unit, Impulse impulse)
{
    const Stride& stride = world.stride(unit);
    if (!stride.route.empty() && stride.route.front() != world.cellOf(unit))
        impulse.order = Steer{unit, world.tileOf(unit)};
    return impulse;
}

std::optional<Impulse> travel(const World& world, UnitId unit, const Role& role, Impulse impulse, Cell goal,
                              const Zone* zone, Urgency urgency)
{
    const bool sneaks = role[Habit::Sneak] >= 0 && maySneak(world.scenario(), unit);
    Wayfinder& ways = loreOf(world).ways;
    const bool hasHazards = world.grid().hasOwnTerrain() && ways.hasHazards(world, unit);
    if (!sneaks && !hasHazards)
        return goTo(world, unit, impulse, goal, urgency);
    impulse.goal = goal;
    const bool isWalking = !world.stride(unit).route.empty();
    if (sneaks ? countOf(world.state().tick) % ticksBetweenLooks != 0 : isWalking && needsNoSearch(world, unit))
        return impulse;
    Atlas& walk = ways.distances(world);
    const Watch watch(world, unit, role, walk);
    const bool goesRound = hasHazards || watch.hasSentries();
    if (goesRound && isWalking && needsNoSearch(world, unit)) {
        const std::vector<Cell>& route = world.stride(unit).route;
        return lieLow(world, unit, impulse, {{route.rbegin(), route.rend()}}, watch).value_or(impulse);
    }
    const Way way =
        goesRound ? wayTo(world, unit, goal, zone, 0, watch) : firstSteps(world, unit, walk.towards(world, unit, goal));
    if (std::optional<Impulse> hiding = lieLow(world, unit, impulse, way, watch))
        return hiding;
    if (goesRound && way.cells.size() > 1)
        return goAlong(world, unit, impulse, way);
    // With no way to the goal itself, somebody may be standing on it, who must be fought.
    if (goesRound && way.cells.empty() && world.isFree(goal))
        return std::nullopt;
    return goTo(world, unit, impulse, goal, sneaks ? Urgency::AtOnce : urgency);
}

Impulse closeIn(const World& world, UnitId unit, UnitId quarry)
{
    Impulse impulse{Behavior::Chase, quarry};
    if (world.canWalkTo(unit, world.cellOf(quarry))
        && (!world.grid().hasOwnTerrain() || !loreOf(world).ways.hasHazards(world, unit)))
        return goTo(world, unit, impulse, world.cellOf(quarry));
    impulse.goal = world.cellOf(quarry);
    if (needsNoSearch(world, unit))
        return impulse;
    std::vector<UnitId> opponents;
    std::ranges::copy_if(world.scenario().rivalsOf(world.sideOf(unit)), std::back_inserter(opponents),
                         [&](UnitId rival) { return rival == quarry || isQuarry(world, unit, rival); });
    return goAlong(world, unit, impulse, wayToStrike(world, unit, opponents));
}

} // namespace sandtable
