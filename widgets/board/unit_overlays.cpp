#include "widgets/board/unit_overlays.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/perception/hostility.h"
#include "widgets/models/playback/moves.h"

#include <QGraphicsScene>

namespace sandtable {
namespace {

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

} // namespace

UnitOverlays::UnitOverlays(QGraphicsScene& scene)
    : m_reach(new TileSetItem(QColor(60, 145, 255, 84), QColor(130, 190, 255, 220)))
    , m_zoned(new TileSetItem(QColor(255, 150, 20, 120), QColor(255, 190, 80, 240)))
    , m_range(new TileSetItem(QColor(255, 80, 60, 16), QColor(255, 110, 90, 230)))
    , m_unseen(new TileSetItem(QColor(6, 6, 18, 105), QColor(), Layer::Shade))
    , m_calmCones(new TileSetItem(QColor(255, 222, 90, 58), QColor(255, 226, 110, 190)))
    , m_hostileCones(new TileSetItem(QColor(255, 70, 60, 36), QColor(255, 100, 90, 130)))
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

void UnitOverlays::showSight(const Battle* battle, std::optional<UnitId> unit)
{
    std::vector<Tile> tiles;
    if (unit) {
        const World& world = battle->world();
        const Cell own = world.cellOf(*unit);
        std::vector<Cell> unseen;
        std::ranges::set_difference(world.grid().openCells(), visibleCells(world, own), std::back_inserter(unseen));
        std::erase_if(unseen, [&](Cell cell) { return world.grid().isUnder(world.footprintOf(*unit), cell); });
        tiles = tilesOf(world.grid(), unseen);
    }
    m_unseen->setTiles(tiles);
}

} // namespace sandtable
