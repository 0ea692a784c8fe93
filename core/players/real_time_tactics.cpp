#include "core/players/real_time_tactics.h"

#include "core/base/per_thread.h"
#include "core/battle/real_time_clock.h"
#include "core/players/pulls.h"
#include "core/players/tried_deeds.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/perception/hostility.h"

#include <algorithm>

namespace sandtable {
namespace {

// In tiles.
constexpr double safeDistance = 8;

bool isWithin(const World& world, UnitId unit, UnitId other, double tiles)
{
    return tilesBetween(world.pointOf(unit), world.pointOf(other)) <= tiles;
}

bool canDoNow(const World& world, UnitId unit, const Deed& deed)
{
    if (deed.ability)
        return canDoFrom(world, unit, deed, world.cellOf(unit));
    // At the very end of its lunge, a target that is on the move would be gone by the landing.
    const UnitSpec& spec = world.spec(unit);
    return !realtime::checkStrike(world, unit, deed.target)
        && (isWithin(world, unit, deed.target,
                     world.arsenal()[weaponFor(world, {unit, deed.target, deed.weapon})].spec.maxRange
                         + spec.pace.chaseStop)
            || world.stride(unit).route.empty());
}

std::optional<Urge> bestDeed(const Judge& judge)
{
    const World& world = judge.world;
    if (world.blow(judge.unit).readyAt > world.state().tick)
        return std::nullopt;
    // Kept, like the other lists here, since every unit asks at every tick.
    auto& prospects = perThread<std::vector<Prospect>, struct KeptProspects>();
    prospects.clear();
    const Cell here = world.cellOf(judge.unit);
    // Straight lines and the lunge reach a little farther than a count of tiles.
    if (world.scenario().hasMechanics())
        tryDeeds(judge, std::array{Stand{here}}, prospects);
    else
        listProspects(judge, world.spec(judge.unit).weapon.maxRange + 3, prospects);
    std::optional<Urge> best;
    double most = 0;
    for (const Prospect& prospect : prospects) {
        const Deed& deed = prospect.deed;
        const bool coversItself = deed.ability && deed.aim
            && covers(world.grid(), areaOf(world, {judge.unit, *deed.ability, here, *deed.aim}), here);
        if (const double worth = prospect.total + (coversItself ? prospect.toItself : 0);
            worth > most && canDoNow(world, judge.unit, deed)) {
            best = Urge{prospect.behavior, deed};
            most = worth;
        }
    }
    return best;
}

bool isContested(const Judge& judge, const Zone& zone)
{
    return std::ranges::any_of(judge.opponents, [&](UnitId other) { return zone.contains(judge.world.cellOf(other)); });
}

std::optional<Urge> strongestPull(const Judge& judge, std::optional<UnitId> quarry)
{
    const World& world = judge.world;
    const Cell here = world.cellOf(judge.unit);
    auto& pulls = perThread<std::vector<Pull>, struct KeptPulls>();
    pulls.clear();
    listPulls(judge, pulls);
    std::erase_if(pulls, [&](const Pull& pull) {
        const int reach = pull.slack + world.spec(judge.unit).weapon.maxRange;
        if (pull.isPost)
            return pull.perStep < 1 || (quarry && world.grid().distance(pull.goal, world.cellOf(*quarry)) <= reach);
        // A fight that has come to it is finished first, unless getting there is all that it takes. A zone that both
        // sides are in is held by neither.
        if (pull.zone != nullptr)
            return pull.perStep < 1
                || (quarry && !pull.isARace
                    && (isWithin(world, judge.unit, *quarry, reach + 2)
                        || (pull.zone->contains(here) && isContested(judge, *pull.zone))));
        return world.grid().distance(here, pull.goal) <= pull.slack;
    });
    if (pulls.empty())
        return std::nullopt;
    const Pull& pull = *std::ranges::max_element(pulls, {}, &Pull::perStep);
    return Urge{pull.behavior, {}, pull.zone != nullptr && pull.zone->contains(here) ? here : pull.goal, pull.zone};
}

bool shouldKeepRange(const World& world, UnitId unit, UnitId quarry)
{
    const Weapon& weapon = world.spec(unit).weapon;
    return world.blow(unit).readyAt > world.state().tick && weapon.maxRange > world.spec(quarry).weapon.maxRange
        && isWithin(world, unit, quarry, weapon.maxRange - 1);
}

bool shouldStepBack(const World& world, UnitId unit, UnitId quarry)
{
    // It turns round in time to strike as its cooldown ends.
    constexpr int ticksToReturn = 4;
    // The share of its cooldowns in which it is too slow, since nobody's footwork is perfect.
    constexpr double slips = 0.2;
    const std::int64_t readyAt = countOf(world.blow(unit).readyAt);
    const std::uint64_t draw = scramble(scramble(world.seedOfWhims() + static_cast<std::uint64_t>(readyAt))
                                        + world.scenario().unit(unit).diceStream);
    return readyAt > countOf(world.state().tick) + ticksToReturn && fractionOf(draw) >= slips
        && isWithin(world, unit, quarry, realtime::attackRange(world.spec(quarry)) + 0.5);
}

std::optional<Urge> urgeBy(const Judge& judge, std::optional<UnitId> quarry)
{
    const World& world = judge.world;
    const UnitId unit = judge.unit;
    const Role& role = *judge.role;
    if (judge.weights[Behavior::Flee] > 0 && quarry && wantsToFlee(world, unit, role))
        return isWithin(world, unit, *quarry, safeDistance) ? Urge{Behavior::Flee}
                                                            : Urge{Behavior::Flee, {}, world.cellOf(unit)};
    if (const std::optional<Urge> urge = role[Habit::Run] > 0 ? std::nullopt : bestDeed(judge))
        return urge;
    if (quarry && role[Habit::HitAndRun] > 0 && shouldStepBack(world, unit, *quarry))
        return Urge{Behavior::KeepRange};
    if (const std::optional<Urge> urge = strongestPull(judge, quarry))
        return urge;
    if (judge.weights[Behavior::KeepRange] > 0 && quarry && shouldKeepRange(world, unit, *quarry))
        return Urge{Behavior::KeepRange};
    return std::nullopt;
}

} // namespace

std::optional<Urge> urgeOf(const World& world, UnitId unit, const Role& role, std::optional<UnitId> quarry)
{
    auto& opponents = perThread<std::vector<UnitId>, struct KeptOpponents>();
    listQuarries(world, unit, opponents);
    const std::span<const BehaviorEntry> entries = world.scenario().unit(unit).behaviors;
    int weighed = 0;
    for (const BehaviorEntry& entry : entries) {
        if (!isWeighed(entry.behavior) && entry.behavior != Behavior::DefaultBehavior && quarry)
            return std::nullopt;
        if (!isWeighed(entry.behavior) || std::exchange(weighed, entry.priority) == entry.priority)
            continue;
        const Parts weights = weightsAt(entries, entry.priority);
        const Judge judge{world, unit, opponents,
                          &role == &plainRole ? weights : weightsFor(world, unit, role, weights), &role};
        if (const std::optional<Urge> urge = urgeBy(judge, quarry))
            return urge;
        if (judge.weights[Behavior::Advance] + judge.weights[Behavior::Guard] > 0 && quarry)
            return std::nullopt;
    }
    return quarry ? std::optional(Urge{Behavior::DefaultBehavior, {}, world.cellOf(unit)}) : std::nullopt;
}

} // namespace sandtable
