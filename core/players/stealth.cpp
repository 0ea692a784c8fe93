#include "core/players/stealth.h"

#include "core/base/digest.h"

#include <bit>

namespace sandtable {
namespace {

// By level, from 0: how long it keeps trying, in rounds or seconds, and how many steps ahead it follows a patrol in
// real time.
constexpr std::array sneakingRounds{20, 40, 80};
constexpr std::array sneakingSeconds{30, 60, 120};
constexpr std::array stepsForeseen{2, 4, 7};

} // namespace

bool maySneak(const Scenario& scenario, UnitId unit)
{
    const SideId side = scenario.unit(unit).side;
    const auto isARace = [](const Aim& aim) { return aim.spec.kind == Goal::Reach; };
    return !scenario.watchers().empty() && side == scenario.party() && scenario.unit(unit).heedsDanger
        && (scenario.seeksExit(side) || std::ranges::any_of(scenario.plot().aims, isARace));
}

Watch::Watch(const World& world, UnitId unit, const Role& role, Atlas& walk)
    : m_world(world)
{
    const Scenario& scenario = world.scenario();
    if (role[Habit::Sneak] < 0 || !maySneak(scenario, unit))
        return;
    const auto level = static_cast<std::size_t>(role[Habit::Sneak]);
    const Rules& rules = world.rules();
    if (scenario.isRealTime() ? world.round() > std::min(sneakingSeconds[level], rules.timeLimitSeconds / 2)
                              : world.round() > sneakingRounds[level] || world.state().turnsBegun > rules.turnLimit / 2)
        return;
    for (const UnitId watcher : scenario.watchers()) {
        if (world.sideOf(watcher) == world.sideOf(unit) || !world.isFighter(watcher))
            continue;
        const Mind& mind = world.unit(watcher).mind;
        if (mind.alert == Alert::Chasing) {
            m_eyes.clear();
            return;
        }
        if (world.isHostile(watcher) || (world.spec(watcher).hostileOnSight && !mind.isAppeased))
            follow(watcher, scenario.isRealTime() ? stepsForeseen[level] : world.movementOf(watcher), walk);
    }
}

void Watch::follow(UnitId watcher, int steps, Atlas& walk)
{
    const std::optional<Cone> cone = coneOf(m_world, watcher);
    if (!cone)
        return;
    const Grid& grid = m_world.gridFor(watcher);
    Cell at = m_world.cellOf(watcher);
    const Cell goal = errandOf(m_world, watcher).value_or(at);
    const UnitSpec& spec = m_world.spec(watcher);
    const bool standsStill = spec.ai.profile == AiProfile::Idle || (goal == at && spec.patrol.size() < 2);
    m_eyes.push_back({at, m_world.unit(watcher).facing, *cone, standsStill});
    if (standsStill)
        return;
    const WalkDistances::Table toGoal = walk.towards(m_world, watcher, goal);
    for (int step = 0; step < steps; ++step)
        at = stepDown(grid, toGoal, at);
    // At the end of a leg it may turn any way.
    m_eyes.push_back({at,
                      grid.wayBetween(m_world.cellOf(watcher), at),
                      {cone->range, toGoal.to(at) <= 2 ? 360 : cone->degrees},
                      false});
}

std::uint64_t Watch::sentryMark() const
{
    std::uint64_t mark = 0;
    for (const auto& [at, facing, cone, standsStill] : m_eyes) {
        if (!standsStill)
            continue;
        mark = blend(blend(blend(mark, at), facing.x), facing.y);
        mark = blend(blend(mark, std::bit_cast<std::uint64_t>(cone.range)), std::bit_cast<std::uint64_t>(cone.degrees));
    }
    return mark;
}

bool Watch::isSeen(Cell cell, bool byTheStill) const
{
    return std::ranges::any_of(m_eyes, [&](const Eye& eye) {
        return eye.standsStill == byTheStill && isInCone(m_world, eye.at, eye.facing, eye.cone, cell);
    });
}

} // namespace sandtable
