#include "widgets/board/unit_overlays.h"

#include "core/rules/strikes.h"

#include <QGraphicsScene>

namespace sandtable {

UnitOverlays::UnitOverlays(QGraphicsScene& scene)
    : m_reach(new TileSetItem(QColor(60, 145, 255, 84), QColor(130, 190, 255, 220)))
    , m_range(new TileSetItem(QColor(255, 80, 60, 16), QColor(255, 110, 90, 230)))
    , m_unseen(new TileSetItem(QColor(6, 6, 18, 105), QColor(), Layer::Shade))
{
    for (TileSetItem* item : {m_reach, m_range, m_unseen})
        scene.addItem(item);
}

void UnitOverlays::showReach(const Battle* battle, std::optional<UnitId> unit)
{
    m_reach->setTiles(unit ? tilesOf(battle->world().grid(), battle->reach(*unit).destinations())
                           : std::vector<Tile>());
}

void UnitOverlays::showRange(const Battle* battle, std::optional<UnitId> unit)
{
    std::vector<Tile> tiles;
    if (unit && battle->world().isStanding(*unit)) {
        const World& world = battle->world();
        tiles = tilesOf(world.grid(), cellsInRange(world, *unit, world.cellOf(*unit)));
    }
    m_range->setTiles(tiles);
}

void UnitOverlays::showSight(const Battle* battle, std::optional<UnitId> unit)
{
    std::vector<Tile> tiles;
    if (unit) {
        const World& world = battle->world();
        const Cell own = world.cellOf(*unit);
        std::vector<Cell> unseen;
        std::ranges::set_difference(world.grid().openCells(), visibleCells(world, own), std::back_inserter(unseen));
        std::erase(unseen, own);
        tiles = tilesOf(world.grid(), unseen);
    }
    m_unseen->setTiles(tiles);
}

} // namespace sandtable
