#include "core/rules/perception/hostility.h"

#include "core/base/portable_math.h"
#include "core/rules/circumstances.h"
#include "core/rules/perception/sight.h"
#include "core/rules/reachability.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sandtable {
namespace {

// How far a search strays from the last place seen, in tiles.
constexpr int searchRadius = 3;
// A search moves on to another spot this many times.
constexpr int searchLegs = 10;

template <typename Test>
std::optional<UnitId> nearestOpponent(const World& world, UnitId unit, Test test)
{
    std::optional<UnitId> nearest;
    const auto distanceTo = [&](UnitId other) { return squaredDistance(world.pointOf(unit), world.pointOf(other)); };
    // Unknown until there is a second to compare with.
    std::optional<std::int64_t> least;
    for (const UnitId other : world.scenario().rivalsOf(world.sideOf(unit))) {
        if (!world.isFighter(other))
            continue;
        if (nearest && !least)
            least = distanceTo(*nearest);
        const std::optional<std::int64_t> distance = nearest ? std::optional(distanceTo(other)) : std::nullopt;
        if ((!nearest || distance < least) && test(other)) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

// Each unit looks at every tick, and most with one or two angles between them.
double cosineOfHalf(double degrees)
{
    thread_local std::array<std::pair<double, double>, 2> latest{{{0, 1}, {0, 1}}};
    if (latest.front().first != degrees)
        std::swap(latest.front(), latest.back());
    if (latest.front().first != degrees)
        latest.front() = {degrees, portable::cosineOfDegrees(degrees / 2)};
    return latest.front().second;
}

bool notices(const World& world, UnitId unit, UnitId other)
{
    const std::optional<Cone> cone = coneOf(world, unit);
    return !cone || isInCone(world, unit, *cone, world.cellOf(other));
}

void enter(World& world, UnitId unit, Alert alert, Events& events)
{
    Mind& mind = world.mutableUnit(unit).mind;
    if (std::exchange(mind.alert, alert) == alert)
        return;
    mind.timeInAlert = 0;
    mind.searchLeg = 0;
    world.report(events, AlertChanged{unit, alert});
}

// An opponent has shown itself. Beyond the unit's room it is only watched, and only once.
void spot(World& world, UnitId unit, UnitId other, Events& events)
{
    Mind& mind = world.mutableUnit(unit).mind;
    mind.timeUnseen = 0;
    mind.lastSeen = world.cellOf(other);
    if (world.mayEnter(unit, mind.lastSeen))
        enter(world, unit, Alert::Chasing, events);
    else if (mind.alert != Alert::Wary)
        enter(world, unit, Alert::Watching, events);
}

// Next to a cell that somebody else is on is as near as the unit will get.
bool hasReached(const World& world, UnitId unit, Cell cell)
{
    return world.occupant(cell) && world.grid().distance(world.footprintOf(unit), {cell}) <= 2;
}

void keepWatch(World& world, UnitId unit, int elapsed, Events& events)
{
    Mind& mind = world.mutableUnit(unit).mind;
    const Patience& patience = world.scenario().patience();
    mind.timeUnseen += elapsed;
    std::optional<UnitId> seen = nearestOpponent(world, unit, [&](UnitId other) {
        return world.mayEnter(unit, world.cellOf(other)) && notices(world, unit, other);
    });
    if (!seen && world.spec(unit).staysInRoom)
        seen = nearestOpponent(world, unit, [&](UnitId other) { return notices(world, unit, other); });
    if (seen)
        spot(world, unit, *seen, events);
    else if (mind.alert == Alert::Chasing)
        enter(world, unit, Alert::Searching, events);

    // The turn in which a state begins is its first.
    mind.timeInAlert += elapsed;
    if (mind.alert == Alert::Searching && (mind.searchLeg > 0 || hasReached(world, unit, mind.lastSeen)))
        mind.searchLeg =
            1 + static_cast<int>(std::int64_t{mind.timeInAlert} * searchLegs / std::max(searchLegs, patience.search));
    if ((mind.alert == Alert::Searching && mind.timeInAlert > patience.search)
        || (mind.alert == Alert::Watching && mind.timeInAlert > patience.watch))
        enter(world, unit, Alert::Wary, events);
    if (!world.spec(unit).hostile && mind.timeUnseen > patience.calm)
        makeCalm(world, unit, events);
}

void followRoute(World& world, UnitId unit)
{
    const UnitSpec& spec = world.spec(unit);
    UnitState& state = world.mutableUnit(unit);
    if (spec.patrol.empty()) {
        if (state.at == world.grid().cellAt(spec.at) && !world.isBetweenTiles(unit))
            state.facing = directionOf(spec.facing);
        return;
    }
    const Cell waypoint = world.grid().cellAt(spec.patrol[state.mind.waypoint]);
    const bool isOutOfReach = !world.mayEnter(unit, waypoint) || !canGetTo(world, unit, waypoint);
    if (isOutOfReach || hasReached(world, unit, waypoint))
        state.mind.waypoint = (state.mind.waypoint + 1) % spec.patrol.size();
}

Cell searchSpot(const World& world, UnitId unit)
{
    const Mind& mind = world.unit(unit).mind;
    if (mind.searchLeg == 0)
        return mind.lastSeen;
    Dice dice({world.seedOfWhims(), static_cast<std::uint64_t>(mind.searchLeg)},
              world.scenario().unit(unit).diceStream);
    const auto stray = [&] { return dice.roll().hundredths % (2 * searchRadius + 1) - searchRadius; };
    for (int tries = 0; tries < 8; ++tries) {
        const Tile tile = world.grid().tileAt(mind.lastSeen) + Tile{stray(), stray()};
        if (world.grid().contains(tile) && world.areConnected(unit, mind.lastSeen, world.grid().cellAt(tile)))
            return world.grid().cellAt(tile);
    }
    return mind.lastSeen;
}

std::optional<Cell> nearestExit(const World& world, UnitId unit)
{
    std::optional<Cell> nearest;
    const Cell here = world.cellOf(unit);
    const auto rank = [&](Cell exit) {
        return std::pair(world.occupant(exit).value_or(unit) != unit, world.grid().distance(here, exit));
    };
    for (const Cell exit : world.scenario().exits())
        if ((!nearest || rank(exit) < rank(*nearest)) && canGetTo(world, unit, exit))
            nearest = exit;
    return nearest;
}

} // namespace

std::optional<Cone> coneOf(const World& world, UnitId unit)
{
    const Senses& senses = world.spec(unit).senses;
    if (!world.isHostile(unit))
        return Cone{senses.sightRange, senses.sightAngle};
    if (world.scenario().unit(unit).knowsTheBoard)
        return std::nullopt;
    return Cone{senses.chaseSightRange, senses.chaseSightAngle};
}

bool isInCone(const World& world, Cell from, Tile facing, Cone cone, Cell cell)
{
    const Lattice lattice = world.grid().lattice();
    const auto [eye, mark] = world.scenario().hasLargeUnits()
        ? world.grid().nearestPair(world.footprintAt(from), world.footprintAt(cell))
        : std::pair(from, cell);
    const Tile way = world.grid().wayBetween(eye, mark);
    if (lattice.squaredLength(way) > cone.range * cone.range)
        return false;
    if (cone.degrees < 360) {
        // The margin is far wider than the libraries' differences in cos, and keeps the cone's own edge inside it.
        const double lengths = std::sqrt(static_cast<double>(lattice.dot(way, way) * lattice.dot(facing, facing)));
        if (static_cast<double>(lattice.dot(way, facing)) < lengths * cosineOfHalf(cone.degrees) - 1e-9)
            return false;
    }
    return canSee(world, from, cell);
}

bool isInCone(const World& world, UnitId unit, Cone cone, Cell cell)
{
    return isInCone(world, world.cellOf(unit), world.unit(unit).facing, cone, cell);
}

std::vector<Cell> cellsInCone(const World& world, UnitId unit)
{
    const std::optional<Cone> cone = coneOf(world, unit);
    if (!cone || !world.isStanding(unit))
        return {};
    // Ranks of hexes are nearer together than a tile.
    const int radius = static_cast<int>(cone->range * (world.grid().lattice().isHex() ? 1.25 : 1)) + world.sizeOf(unit);
    std::vector<Cell> cells = world.grid().openCellsAround(world.cellOf(unit), radius);
    std::erase_if(cells, [&](Cell cell) { return !isInCone(world, unit, *cone, cell); });
    return cells;
}

bool isQuarry(const World& world, UnitId unit, UnitId other)
{
    const Alert alert = world.unit(unit).mind.alert;
    if (alert == Alert::Calm || !world.isFighter(other))
        return false;
    // Whoever can win by leaving fights only those who come after it.
    if (world.scenario().seeksExit(world.sideOf(unit)) && world.unit(other).mind.alert != Alert::Chasing)
        return false;
    return notices(world, unit, other);
}

void listQuarries(const World& world, UnitId unit, std::vector<UnitId>& quarries)
{
    const std::span<const UnitId> fighters = world.fightersAgainst(world.sideOf(unit)).units();
    quarries.assign(fighters.begin(), fighters.end());
    if (world.unit(unit).mind.alert == Alert::Calm || world.scenario().seeksExit(world.sideOf(unit))
        || coneOf(world, unit))
        std::erase_if(quarries, [&](UnitId other) { return !isQuarry(world, unit, other); });
}

std::optional<UnitId> nearestQuarry(const World& world, UnitId unit)
{
    if (!world.isHostile(unit))
        return std::nullopt;
    constexpr std::size_t few = 8;
    if (world.scenario().rivalsOf(world.sideOf(unit)).size() > few) {
        const std::optional<UnitId> nearest = world.fightersAgainst(world.sideOf(unit)).nearestTo(world.pointOf(unit));
        if (!nearest || isQuarry(world, unit, *nearest))
            return nearest;
    }
    return nearestOpponent(world, unit, [&](UnitId other) { return isQuarry(world, unit, other); });
}

bool isHostileNear(const World& world, UnitId unit)
{
    return nearestOpponent(world, unit,
                           [&](UnitId other) {
                               return world.isHostile(other)
                                   && tilesBetween(world.pointOf(unit), world.pointOf(other))
                                   <= world.spec(other).senses.chaseSightRange;
                           })
        .has_value();
}

std::optional<Cell> errandOf(const World& world, UnitId unit)
{
    const UnitSpec& spec = world.spec(unit);
    const Mind& mind = world.unit(unit).mind;
    if (world.scenario().seeksExit(world.sideOf(unit)))
        return nearestExit(world, unit);
    switch (mind.alert) {
    case Alert::Chasing:
        return std::nullopt;
    case Alert::Searching:
        return searchSpot(world, unit);
    case Alert::Watching:
        return mind.lastSeen;
    case Alert::Calm:
    case Alert::Wary:
        return world.grid().cellAt(spec.patrol.empty() ? spec.at : spec.patrol[mind.waypoint]);
    }
    return std::nullopt;
}

void perceive(World& world, UnitId unit, int elapsed, Events& events)
{
    if (!world.isStanding(unit))
        return;
    // A conversation that began at the sight of somebody is heard out first.
    const bool spotsSomebody = !world.isHostile(unit) && world.spec(unit).hostileOnSight
        && !(unitToAnswer(world) && isInConversation(world, unit)) && !world.unit(unit).mind.isAppeased
        && nearestOpponent(world, unit, [&](UnitId other) { return notices(world, unit, other); });
    if (spotsSomebody)
        makeHostile(world, unit, Cause::Sight, events);
    if (world.isHostile(unit))
        keepWatch(world, unit, elapsed, events);
    if (const Alert alert = world.unit(unit).mind.alert;
        (alert == Alert::Calm || alert == Alert::Wary) && !isInConversation(world, unit))
        followRoute(world, unit);
}

void noteSightings(World& world)
{
    if (!world.arsenal().awaits(Moment::Sees) && !world.arsenal().awaits(Moment::Seen))
        return;
    const auto sees = [&](UnitId viewer, UnitId seen) {
        const std::optional<Cone> cone = coneOf(world, viewer);
        return cone ? isInCone(world, viewer, *cone, world.cellOf(seen))
                    : canSee(world, world.cellOf(viewer), world.cellOf(seen));
    };
    const auto note = [&](UnitId unit, Moment moment, bool& was, auto test) {
        if (!world.arsenal().awaits(moment))
            return;
        const std::optional<UnitId> other = world.isFighter(unit) ? nearestOpponent(world, unit, test) : std::nullopt;
        if (!std::exchange(was, other.has_value()) && other)
            announce(world, moment, {unit, other});
    };
    for (const UnitId unit : world.scenario().unitIds()) {
        note(unit, Moment::Sees, world.mutableUnit(unit).sees, [&](UnitId other) { return sees(unit, other); });
        note(unit, Moment::Seen, world.mutableUnit(unit).isSeen, [&](UnitId other) { return sees(other, unit); });
    }
}

void provoke(World& world, UnitId unit, UnitId attacker, Events& events)
{
    if (!world.isStanding(unit) || world.sideOf(unit) == world.sideOf(attacker))
        return;
    makeHostile(world, unit, Cause::Attack, events);
    if (world.scenario().unit(unit).keepsWatch)
        spot(world, unit, attacker, events);
}

void makeHostile(World& world, UnitId unit, Cause cause, Events& events)
{
    if (world.isHostile(unit))
        return;
    Mind& mind = world.mutableUnit(unit).mind;
    mind = {.alert = Alert::Chasing, .cause = cause, .lastSeen = world.cellOf(unit), .waypoint = mind.waypoint};
    world.report(events, BecameHostile{unit, cause});
    announce(world, Moment::Roused, {unit});
    // A story closes its conversation itself, once the rest of the passage has been said.
    if (cause != Cause::Story)
        breakOff(world, unit, events);
}

void makeCalm(World& world, UnitId unit, Events& events)
{
    if (!world.isHostile(unit))
        return;
    world.mutableUnit(unit).mind.alert = Alert::Calm;
    world.report(events, Calmed{unit});
}

} // namespace sandtable
