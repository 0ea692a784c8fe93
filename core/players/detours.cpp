#include "core/players/detours.h"

#include "core/players/might.h"
#include "core/players/worth.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/reachability.h"

#include <bit>

namespace sandtable {
namespace {

struct Band {
    int least;
    int most;
    bool needsSight;
};

std::vector<Band> bandsAgainst(const World& world, UnitId unit, UnitId opponent)
{
    std::vector<Band> bands;
    const ScenarioUnit& own = world.scenario().unit(unit);
    if (world.scenario().hasMechanics() || !world.scenario().hasOddsTable()
        || expectedDamage(forecast(world, unit, opponent), 1) > 0)
        for (const ActionId id : own.weapons) {
            const Weapon& weapon = world.arsenal()[id].weapon.value();
            bands.push_back({weapon.minRange, weapon.maxRange, weapon.needsSight});
        }
    for (const ActionId id : own.abilities)
        if (const AbilitySpec& spec = world.arsenal()[id].spec; spec.effect == BasicEffect::Damage
            && !checkReady(world, unit, id) && !checkSubject(world, unit, id, opponent))
            bands.push_back({spec.minRange, spec.maxRange > 0 ? spec.maxRange : spec.area, spec.needsSight});
    return bands;
}

} // namespace

Way wayToStrike(const World& world, UnitId unit, std::span<const UnitId> opponents)
{
    std::vector<std::pair<UnitId, Band>> aims;
    for (const UnitId opponent : opponents)
        for (const Band& band : bandsAgainst(world, unit, opponent))
            aims.emplace_back(opponent, band);
    if (aims.empty())
        return {};
    const Grid& grid = world.grid();
    const bool isRealTime = world.scenario().isRealTime();
    const double slack = isRealTime ? world.spec(unit).pace.chaseStop : 0;
    return loreOf(world).ways.find(world, unit, [&](Cell from) {
        return std::ranges::any_of(aims, [&](const std::pair<UnitId, Band>& aim) {
            const auto& [opponent, band] = aim;
            const Cell at = world.cellOf(opponent);
            const Footprint own = world.footprintOf(unit, from);
            const double distance = isRealTime ? tilesBetween(Point::of(grid.tileAt(from)), Point::of(grid.tileAt(at)))
                                               : grid.distance(own, world.footprintOf(opponent));
            return distance >= band.least && distance <= band.most + slack
                && !isTooHigh(world, unit, band.most, own, world.footprintOf(opponent))
                && (!band.needsSight || !world.rules().board.needsSight || canSeeAfterMoving(world, unit, from, at));
        });
    });
}

Way wayTo(const World& world, UnitId unit, Cell goal, const Zone* zone, int slack, const Watch& watch)
{
    const bool isAnExit =
        zone == nullptr && world.scenario().seeksExit(world.sideOf(unit)) && world.scenario().isExit(goal);
    const int near = std::max(slack, world.occupant(goal).value_or(unit) != unit ? 1 : 0);
    const auto isThere = [&](Cell cell) {
        if (isAnExit)
            return wouldCover(world, unit, cell, [&](Cell under) { return world.scenario().isExit(under); });
        return zone != nullptr
            ? wouldCover(world, unit, cell, [&](Cell under) { return zone->contains(under); })
            : world.grid().distance(world.footprintOf(unit, cell), world.footprintAt(goal, unit)) <= near;
    };
    const auto search = [&] {
        return loreOf(world).ways.find(world, unit, isThere,
                                       watch.hasSentries() ? [&](Cell cell) { return watch.isGuarded(cell); }
                                                           : Wayfinder::Test());
    };
    // On a larger board a way takes much memory, and is seldom wanted twice.
    constexpr std::size_t mostCells = 4096;
    if (world.grid().cellCount() > mostCells)
        return search();
    const std::uint64_t walker =
        blend(blend(blend(indexOf(unit), world.healthLeft(unit)), world.movementOf(unit)), slack);
    return loreOf(world).knownWays.recall({blend(blend(walker, goal), std::bit_cast<std::uintptr_t>(zone)),
                                           blend(world.layoutMark(), watch.sentryMark())},
                                          search);
}

bool areExitsPlugged(const World& world, UnitId unit)
{
    return world.scenario().seeksExit(world.sideOf(unit))
        && std::ranges::all_of(world.scenario().exits(), [&](Cell exit) {
               return !world.canWalkTo(unit, exit) || !world.isStanding(world.occupant(exit).value_or(unit));
           });
}

} // namespace sandtable
