#include "core/wording/obstacles.h"

#include "core/model/limits.h"
#include "core/players/behaviors.h"
#include "core/rules/perception/hostility.h"
#include "core/rules/reachability.h"

#include <fmt/format.h>
#include <queue>

#include <set>

namespace sandtable {
namespace {

bool isWithin(const World& world, UnitId unit, const StrikeSpan& span, Cell from, Cell at)
{
    const Grid& grid = world.grid();
    const Gaze gaze{.from = world.footprintOf(unit, from), .to = world.footprintAt(at, unit), .heedsUnits = false};
    const double distance = world.scenario().isRealTime()
        ? tilesBetween(Point::of(grid.tileAt(from)), Point::of(grid.tileAt(at)))
        : grid.distance(gaze.from, gaze.to);
    if (distance == 0 || distance < span.shortest || distance > span.longest
        || isTooHigh(world, unit, static_cast<int>(span.longest), gaze.from, gaze.to))
        return false;
    return !span.needsSight || !world.rules().board.needsSight || canSee(world, gaze);
}

std::optional<Cell> cellItMakesFor(const World& world, UnitId unit)
{
    const std::optional<UnitId> quarry = nearestQuarry(world, unit);
    if (!quarry)
        return errandOf(world, unit);
    const bool advances = std::ranges::any_of(behaviorsOf(world, unit), [](const BehaviorEntry& entry) {
        return entry.behavior == Behavior::Advance || entry.behavior == Behavior::MoveTowardNearestOpponent;
    });
    const bool hasTarget = std::ranges::any_of(world.scenario().rivalsOf(world.sideOf(unit)), [&](UnitId other) {
        return world.isFighter(other) && !checkTarget(world, unit, world.cellOf(unit), other);
    });
    return advances && !hasTarget ? std::optional(world.cellOf(*quarry)) : std::nullopt;
}

} // namespace

std::vector<StrikeSpan> strikeSpansOf(const World& world, UnitId unit)
{
    const ScenarioUnit& own = world.scenario().unit(unit);
    const double lunge = world.scenario().isRealTime() ? own.spec.pace.lunge : 0;
    std::set<StrikeSpan> spans;
    for (const ActionId id : own.weapons) {
        const AbilitySpec& weapon = world.arsenal()[id].spec;
        spans.insert(
            {static_cast<double>(weapon.minRange), weapon.maxRange + lunge, world.arsenal()[id].weapon->needsSight});
    }
    for (const ActionId id : own.abilities) {
        const AbilitySpec& ability = world.arsenal()[id].spec;
        // A blast can reach what its user does not see.
        if (world.arsenal()[id].affects != Affects::Allies)
            spans.insert({static_cast<double>(ability.minRange - ability.area), ability.maxRange + ability.area + lunge,
                          ability.needsSight && ability.area == 0});
    }
    return {spans.begin(), spans.end()};
}

std::optional<std::vector<Cell>> strikePosts(const World& world, UnitId unit, std::span<const Cell> targets,
                                             std::size_t most)
{
    // Some hundredths of a second.
    std::int64_t workLeft = 20'000'000;
    const std::vector<StrikeSpan> spans = strikeSpansOf(world, unit);
    const int radius = static_cast<int>(std::ranges::max(spans, {}, &StrikeSpan::longest).longest)
        + (world.scenario().hasLargeUnits() ? limits::unitSize : 0);
    const std::vector<bool> isOpenToIt = cellsItCanGetTo(world, unit);
    std::vector<bool> isPost(world.grid().cellCount());
    std::vector<Cell> posts;
    for (const Cell target : targets) {
        world.grid().forEachOpenCellAround(target, radius, [&](Cell cell) {
            --workLeft;
            if (posts.size() == most || isPost[indexOf(cell)] || !isOpenToIt[indexOf(cell)]
                || world.gridFor(unit).blocksMovement(cell))
                return;
            workLeft -= world.grid().distance(cell, target);
            isPost[indexOf(cell)] = std::ranges::any_of(
                spans, [&](const StrikeSpan& span) { return isWithin(world, unit, span, cell, target); });
            if (isPost[indexOf(cell)])
                posts.push_back(cell);
        });
        if (posts.size() == most)
            break;
        if (workLeft < 0)
            return std::nullopt;
    }
    return posts;
}

std::vector<std::int64_t> leastHarmFrom(const World& world, UnitId unit)
{
    const Grid& grid = world.gridFor(unit);
    std::vector<std::int64_t> least(grid.cellCount(), std::numeric_limits<std::int64_t>::max());
    using Lead = std::pair<std::int64_t, Cell>;
    std::priority_queue<Lead, std::vector<Lead>, std::greater<>> leads;
    leads.emplace(0, world.cellOf(unit));
    least[indexOf(world.cellOf(unit))] = 0;
    while (!leads.empty()) {
        const Lead lead = leads.top();
        leads.pop();
        grid.forEachStep(lead.second, [&](Cell next) {
            if (const std::int64_t harm = lead.first + grid.harmAt(next);
                harm < least[indexOf(next)] && canAffordStep(world, unit, lead.second, next)) {
                least[indexOf(next)] = harm;
                leads.emplace(harm, next);
            }
        });
    }
    std::vector<std::int64_t> ofAnyPart = least;
    for (const Cell corner : world.sizeOf(unit) > 1 ? grid.openCells() : std::vector<Cell>())
        grid.forEachCellOf(world.footprintOf(unit, corner), [&](Cell cell) {
            ofAnyPart[indexOf(cell)] = std::min(ofAnyPart[indexOf(cell)], least[indexOf(corner)]);
        });
    return ofAnyPart;
}

std::vector<UnitId> unitsInTheWay(const World& world, UnitId unit)
{
    const std::optional<Cell> goal = cellItMakesFor(world, unit);
    if (!goal || world.scenario().isRealTime())
        return {};
    WalkDistances distances(world.gridFor(unit));
    const auto steps = [&](Cell from, Cell to) { return distances.from(to).to(from); };
    const Cell here = world.cellOf(unit);
    const auto isNearer = [&](Cell cell) { return steps(cell, *goal) < steps(here, *goal); };
    Reach reach(world.grid());
    reach.search(world, unit);
    if (std::ranges::any_of(reach.destinations(), isNearer))
        return {};
    std::vector<UnitId> blockers;
    for (const UnitId other : world.scenario().unitIds())
        if (other != unit && world.occupant(world.cellOf(other)) == other
            && (!world.isStanding(other) || world.sideOf(other) == world.sideOf(unit)) && isNearer(world.cellOf(other))
            && steps(world.cellOf(other), here) <= world.movementOf(unit))
            blockers.push_back(other);
    return blockers;
}

std::string blockersText(const World& world, std::span<const UnitId> blockers)
{
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> names;
    for (const UnitId unit : blockers.first(std::min(blockers.size(), mostNamed)))
        names.push_back(world.isFaceDown(unit)
                            ? "the card at " + toText(world.tileOf(unit))
                            : (world.isKnockedOut(unit) ? "the body of " : "") + world.scenario().label(unit));
    if (blockers.size() > mostNamed)
        names.push_back(fmt::format("{} more", blockers.size() - mostNamed));
    return names.size() == 1
        ? names.front()
        : fmt::format("{} and {}", fmt::join(names.begin(), std::prev(names.end()), ", "), names.back());
}

} // namespace sandtable
