#include "core/players/conduct.h"

#include "core/players/worth.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/objectives/objectives.h"

namespace sandtable {
namespace {

constexpr int refugeLeash = 3;
// By level, as percentages of health.
constexpr std::array retreatsBelow{0, 25, 45, 65};

bool isRetreating(const World& world, UnitId unit, const Role& role)
{
    const auto shareLeft = [&](UnitId one) { return 100.0 * world.healthLeft(one) / world.healthOf(one); };
    const auto coversIt = [&](UnitId ally) {
        return world.sideOf(ally) == world.sideOf(unit) && world.isFighter(ally) && shareLeft(ally) > shareLeft(unit);
    };
    return role[Habit::Retreat] > 0 && shareLeft(unit) < retreatsBelow[static_cast<std::size_t>(role[Habit::Retreat])]
        && (std::ranges::any_of(world.scenario().unitIds(), coversIt)
            || (world.sideOf(unit) == world.scenario().party() && isWonByWaiting(world)));
}

bool isFollowed(const World& world, UnitId unit)
{
    return std::ranges::any_of(world.scenario().watchers(), [&](UnitId watcher) {
        return world.sideOf(watcher) != world.sideOf(unit) && world.isFighter(watcher)
            && world.unit(watcher).mind.alert == Alert::Chasing;
    });
}

} // namespace

double factorOf(int level)
{
    constexpr std::array factors{0.15, 0.5, 1.0, 2.0, 4.0, 8.0};
    const int place = level + 2;
    return factors[static_cast<std::size_t>(place)];
}

Parts weightsFor(const World& world, UnitId unit, const Role& role, Parts weights)
{
    using enum Behavior;
    constexpr std::array scaled{std::pair(Advance, Habit::Advance),
                                std::pair(AvoidDanger, Habit::Caution),
                                std::pair(FocusFire, Habit::Focus),
                                std::pair(KeepRange, Habit::Range),
                                std::pair(TakeCover, Habit::Cover),
                                std::pair(UseAbility, Habit::Abilities),
                                std::pair(Heal, Habit::Healing),
                                std::pair(Revive, Habit::Healing),
                                std::pair(PursueObjective, Habit::Objective)};
    for (const auto& [behavior, habit] : scaled)
        weights[behavior] *= factorOf(role[habit]);
    weights[Flee] = isRetreating(world, unit, role) ? 1 : 0;
    return weights;
}

double keennessFor(const Role& role, UnitId opponent)
{
    if (role.first == opponent || role.second == opponent)
        return role.first == opponent ? 2 : 0.8;
    return role.last == opponent ? -0.7 : 0;
}

std::optional<Post> postOf(const World& world, UnitId unit, const Role& role)
{
    if ((!role.posts.front() && !role.posts.back()) || (role[Habit::Lure] > 0 && !isFollowed(world, unit)))
        return std::nullopt;
    constexpr int halfSecond = realTimeTicksPerSecond / 2;
    // Nobody's timing is exact: it is up to a quarter of a second late.
    const auto lateness = static_cast<std::int64_t>(scramble(world.seedOfWhims()) % (halfSecond / 2 + 1));
    const std::int64_t passed = world.scenario().isRealTime()
        ? (countOf(world.state().tick) - lateness) / halfSecond
        : (countOf(world.state().tick) - (world.scenario().hasRounds() ? 0 : 1)) / world.roundLength();
    for (const std::optional<Post>& post : role.posts)
        if (post && passed < post->until && world.canWalkTo(unit, post->cell))
            return post;
    return std::nullopt;
}

std::optional<Cell> openingMoveOf(const World& world, UnitId unit, const Role& role)
{
    const auto turn = static_cast<std::size_t>(world.unit(unit).turnsEnded);
    return turn < openingLength && !world.scenario().isRealTime() ? role.opening[turn] : std::nullopt;
}

std::optional<Post> refugeOf(const World& world, UnitId unit, const Role& role)
{
    const Scenario& scenario = world.scenario();
    if (scenario.plot().aims.empty() || world.sideOf(unit) != scenario.party() || role[Habit::Advance] > 0
        || !isWonByWaiting(world))
        return std::nullopt;
    const bool isSniped = std::ranges::any_of(scenario.rivalsOf(scenario.party()), [&](UnitId rival) {
        return world.isFighter(rival) && world.isHostile(rival)
            && scenario.unit(rival).longestRange > scenario.unit(unit).longestRange + refugeLeash
            && world.grid().distance(world.cellOf(unit), world.cellOf(rival)) <= scenario.unit(rival).longestRange;
    });
    const Cell home = role.deploysAt.value_or(world.grid().cellAt(world.spec(unit).at));
    if (isSniped || scenario.unit(unit).summonedBy || !world.canWalkTo(unit, home))
        return std::nullopt;
    return Post{home, 0, decidesTheBattle(world, unit) ? 1 : refugeLeash};
}

bool wantsToFlee(const World& world, UnitId unit, const Role& role)
{
    return role[Habit::Retreat] > 0
        ? isRetreating(world, unit, role)
        : 100.0 * world.healthLeft(unit) < world.spec(unit).fleeBelow * world.healthOf(unit);
}

std::optional<UnitId> allyToGoFirst(const Battle& battle, UnitId unit, std::span<const Role> roles)
{
    const auto orderOf = [&](UnitId one) { return roleOf(battle.world(), one, roles)[Habit::Order]; };
    std::optional<UnitId> first;
    for (const UnitId ally : battle.scenario().unitIds())
        if (orderOf(ally) < orderOf(first.value_or(unit)) && !battle.check(Activate{ally}))
            first = ally;
    return first;
}

} // namespace sandtable
