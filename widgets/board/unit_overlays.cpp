#include "widgets/board/unit_overlays.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/perception/hostility.h"
#include "widgets/models/playback/moves.h"

#include <QGraphicsScene>

namespace sandtable {
namespace {

// A few milliseconds of lines over hexes, heights or edges.
constexpr std::size_t mostCellsTracedAtOnce = 2500;

std::vector<Cell> cellsInPaidRange(const World& world, UnitId unit)
{
    const Grid& grid = world.grid();
    const ScenarioUnit& own = world.scenario().unit(unit);
    const bool isRealTime = world.scenario().isRealTime();
    const Cell from = world.cellOf(unit);
    std::vector<Cell> cells =
        cellsAbout(world, from, own.longestRange + (isRealTime ? static_cast<int>(own.spec.pace.lunge) : 0));
    std::erase_if(cells, [&](Cell cell) {
        return std::ranges::all_of(own.weapons, [&](ActionId id) {
            const Action& action = world.arsenal()[id];
            return checkCosts(world, unit, action.costs)
                || (isRealTime
                        ? checkLunge(world, unit, *action.weapon, Point::of(grid.tileAt(cell), grid.lattice()), cell)
                        : checkAim(world, unit, *action.weapon, from, cell));
        });
    });
    return cells;
}

std::vector<Tile> tilesUnseenBy(const World& world, UnitId unit, const std::stop_token& stop)
{
    const Grid& grid = world.grid();
    const Footprint own = world.footprintOf(unit);
    std::vector<Cell> unseen;
    // All at once is quicker where sight is plain, but cannot be stopped.
    if (world.scenario().hasPlainSight())
        std::ranges::set_difference(grid.openCells(), visibleCells(world, own.at), std::back_inserter(unseen));
    else
        std::ranges::copy_if(grid.openCells(), std::back_inserter(unseen),
                             [&](Cell cell) { return !stop.stop_requested() && !canSee(world, own.at, cell); });
    std::erase_if(unseen, [&](Cell cell) { return grid.isUnder(own, cell); });
    return tilesOf(grid, unseen);
}

} // namespace

UnitOverlays::UnitOverlays(QGraphicsScene& scene)
    : m_reach(new TileSetItem(tint::reach))
    , m_zoned(new TileSetItem(tint::zoned))
    , m_range(new TileSetItem(tint::range))
    , m_unseen(new TileSetItem(tint::unseen, Layer::Shade))
    , m_calmCones(new TileSetItem(tint::calmCone))
    , m_hostileCones(new TileSetItem(tint::hostileCone))
{
    for (TileSetItem* item : {m_hostileCones, m_calmCones, m_reach, m_zoned, m_range, m_unseen})
        scene.addItem(item);
}

void UnitOverlays::showReach(const Battle* battle, std::optional<UnitId> unit)
{
    const bool canWalk = unit && !battle->scenario().isRealTime() && !battle->world().spec(*unit).isProp;
    m_reach->setTiles(canWalk ? tilesInReach(*battle, *unit) : std::vector<Tile>());
    m_zoned->setTiles(canWalk ? zonedTilesInReach(*battle, *unit) : std::vector<Tile>());
}

void UnitOverlays::showRange(const Battle* battle, std::optional<UnitId> unit)
{
    m_range->setTiles(unit && battle->world().isFighter(*unit)
                          ? tilesOf(battle->world().grid(), cellsInPaidRange(battle->world(), *unit))
                          : std::vector<Tile>());
}

void UnitOverlays::showCones(const Battle* battle)
{
    std::vector<Tile> calm;
    std::vector<Tile> hostile;
    for (const UnitId unit : battle != nullptr ? battle->scenario().unitIds() : std::span<const UnitId>())
        for (const Cell cell : cellsInCone(battle->world(), unit))
            (battle->world().isHostile(unit) ? hostile : calm).push_back(battle->world().grid().tileAt(cell));
    m_calmCones->setTiles(calm);
    m_hostileCones->setTiles(hostile);
}

void UnitOverlays::showSight(const Battle* battle, std::optional<UnitId> unit, const ScenarioPtr& scenario)
{
    if (unit && scenario && !scenario->hasPlainSight() && scenario->grid().cellCount() > mostCellsTracedAtOnce) {
        findSightLater({scenario, battle->state(), *unit});
        return;
    }
    m_sightJob.cancel();
    m_look.reset();
    m_unseen->setTiles(unit ? tilesUnseenBy(battle->world(), *unit, {}) : std::vector<Tile>());
}

void UnitOverlays::findSightLater(Look look)
{
    if (look == m_look)
        return;
    m_look = look;
    m_unseen->setTiles({});
    m_sightJob.start([this, look = std::move(look)](const std::stop_token& stop, const auto& post) {
        const Battle battle(*look.scenario, look.state);
        post([this, tiles = tilesUnseenBy(battle.world(), look.unit, stop)] { m_unseen->setTiles(tiles); });
    });
}

} // namespace sandtable
