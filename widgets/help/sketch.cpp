#include "widgets/help/sketch.h"

#include "core/files/encounters/encounter_file.h"
#include "core/model/board.h"
#include "widgets/board/edges_item.h"
#include "widgets/board/terrain_item.h"
#include "widgets/board/tile_set_item.h"

#include <QGraphicsPixmapItem>
#include <QPainter>

namespace sandtable {
namespace {

constexpr int sketchZoom = sketchSize.width() / (3 * tilePixels);

// Its two units are there for the rules of sight, and are not drawn.
ScenarioPtr scenarioOnMap(std::string_view map)
{
    const std::string text = R"({"format": "sandtable-encounter", "version": 2, "map": {)" + std::string(map)
        + R"(}, "units": [{"id": "a", "side": "party", "at": [0, 1]}, {"id": "b", "side": "foes", "at": [2, 1]}]})";
    Diagnostics unused;
    return checkEncounter(readEncounter(text, unused).value(), unused);
}

} // namespace

UnitArt sketchArt(std::string_view side)
{
    UnitSpec unit;
    unit.side = side;
    unit.sprite = side == partySide ? "knight" : (side == foesSide ? "goblin" : "orc");
    return SpriteStore().artOf(unit);
}

Sketch::Sketch(std::string_view map)
    : m_scenario(scenarioOnMap(map))
{
    const Encounter& encounter = m_scenario->source();
    auto* terrain = new TerrainItem;
    terrain->setLegend(legendOf(encounter), {});
    terrain->setMap(encounter.map, resolve(encounter).theme);
    auto* edges = new EdgesItem;
    edges->setMap(encounter.map);
    for (QGraphicsItem* item : std::initializer_list<QGraphicsItem*>{terrain, edges, m_marks})
        m_scene.addItem(item);
}

void Sketch::addUnit(Tile tile, std::string_view side, UnitLook look)
{
    auto* item = new UnitItem;
    look.at = item->geometry().cornerOf(tile);
    item->setArt(sketchArt(side));
    item->setLook(look);
    m_scene.addItem(item);
}

void Sketch::addTint(const Tint& tint, std::initializer_list<Tile> tiles)
{
    auto* item = new TileSetItem(tint);
    item->setTiles(tiles);
    m_scene.addItem(item);
}

void Sketch::addRisingText(Tile tile, const QString& text, const QColor& color)
{
    QGraphicsPixmapItem* item = m_scene.addPixmap(pixelText(text, color, TextEdge::Outline));
    item->setZValue(zOf(Layer::Effects));
    item->setPos(centreOf(tile) - QPointF(item->pixmap().width() / 2.0, tilePixels - 2));
}

void Sketch::addSightLine()
{
    Events unused;
    const Battle battle(*m_scenario, BattleSeed{}, unused);
    const Grid& grid = battle.world().grid();
    m_marks->addSightLine(grid, traceSight(battle.world(), grid.cellAt(left), grid.cellAt(right)), true);
}

void Sketch::addShields(Tile tile, ShieldsItem::Weight weight)
{
    auto* item = new ShieldsItem;
    item->add(m_scenario->grid(), {m_scenario->grid().cellAt(tile)}, weight);
    m_scene.addItem(item);
}

QPixmap Sketch::picture(qreal pixelRatio)
{
    QPixmap picture(sketchSize * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    const QSizeF seen = QSizeF(sketchSize) / sketchZoom;
    m_scene.render(&painter, QRectF({}, sketchSize), QRectF(QPointF(0, 2 * tilePixels - seen.height()), seen));
    painter.end();
    return picture;
}

} // namespace sandtable
