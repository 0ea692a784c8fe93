#include "widgets/board/terrain_item.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {
namespace {

constexpr qreal smallestLevelScale = 1.5;

// From a tile's centre to its numeral, where a unit hides it least.
QPointF levelOffsetOn(Lattice lattice)
{
    if (!lattice.isHex())
        return {-6.5, -6.5};
    return lattice.shiftsColumns() ? QPointF(-5.5, -8) : QPointF(-7.5, -5.5);
}

} // namespace

TerrainItem::TerrainItem()
    : m_chunks([this](QPainter& painter, const QRect& rect) { paintGround(painter, rect); })
    , m_heightChunks([this](QPainter& painter, const QRect& rect) { paintHeights(painter, rect); })
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(Layer::Terrain));
}

void TerrainItem::setMap(const TileMap& map, MapTheme theme)
{
    const bool isAllNew = theme != m_theme || map.width() != m_map.width() || map.height() != m_map.height();
    if (!isAllNew && map == m_map)
        return;
    if (isAllNew) {
        prepareGeometryChange();
        m_theme = theme;
        m_ground.setTheme(theme, geometry());
        m_overview = TileRaster(geometry(), extentOf(map));
    }
    const TileMap old = std::exchange(m_map, map);
    if (m_heights.fitTo(map, geometry()) || isAllNew)
        refreshAll();
    else
        refreshChanges(old);
    update();
}

void TerrainItem::setLegend(const Legend& legend, const QString& folder)
{
    if (m_legend == std::pair(legend, folder))
        return;
    m_legend = {legend, folder};
    m_ground.setLegend(legend, folder);
    refreshAll();
    update();
}

void TerrainItem::setLinkedGround(LinkedGround ground)
{
    if (ground == m_linked)
        return;
    if (ground.isEmpty() != m_linked.isEmpty())
        m_chunks.clear();
    m_linked = std::move(ground);
    update();
}

void TerrainItem::refreshAll()
{
    m_chunks.clear();
    m_heightChunks.clear();
    for (int y = 0; y < m_map.height(); ++y)
        for (int x = 0; x < m_map.width(); ++x)
            refresh({x, y});
}

void TerrainItem::refreshChanges(const TileMap& old)
{
    const bool hasSameHeights = old.heights == m_map.heights;
    for (int y = 0; y < m_map.height(); ++y) {
        for (int x = 0; x < m_map.width(); ++x) {
            const Tile tile{x, y};
            if (old.glyphAt(tile) == m_map.glyphAt(tile)
                && (hasSameHeights || old.levelAt(tile) == m_map.levelAt(tile)))
                continue;
            refresh(tile);
            forgetAround(tile);
        }
    }
}

void TerrainItem::refresh(Tile tile)
{
    m_overview.set(tile, blended(m_ground.colorOf(m_map.glyphAt(tile)), m_heights.tintOf(m_map.levelAt(tile))));
}

// A tile also decides the faces, cliffs and shadows of its neighbours.
void TerrainItem::forgetAround(Tile tile)
{
    const QRectF around = geometry().rectOf(Region{tile - Tile{1, 1}, tile + Tile{1, 1}});
    m_chunks.forget(around);
    m_heightChunks.forget(around);
}

void TerrainItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    const qreal scale = painter->deviceTransform().m11();
    if (scale < smallestArtScale)
        m_overview.paint(*painter, option->exposedRect);
    else
        m_chunks.paint(*painter, option->exposedRect, boundingRect());
    m_linked.paint(*painter, option->exposedRect);
    if (scale >= smallestArtScale && !m_linked.isEmpty() && !m_map.heights.empty())
        m_heightChunks.paint(*painter, option->exposedRect, boundingRect());
    if (!m_map.heights.empty() && painter->worldTransform().m11() >= smallestLevelScale)
        paintLevels(*painter, option->exposedRect);
}

void TerrainItem::paintGround(QPainter& painter, const QRect& rect)
{
    forEachTileIn(geometry().tilesIn(rect.adjusted(0, 0, -1, -1)), extentOf(m_map),
                  [&](Tile tile) { m_ground.paint(painter, m_map, tile); });
    if (m_linked.isEmpty())
        paintHeights(painter, rect);
}

void TerrainItem::paintHeights(QPainter& painter, const QRect& rect)
{
    forEachTileIn(geometry().tilesIn(rect.adjusted(0, 0, -1, -1)), extentOf(m_map),
                  [&](Tile tile) { m_heights.paint(painter, m_map, tile); });
}

// In device pixels, a whole number of them to a dot.
void TerrainItem::paintLevels(QPainter& painter, const QRectF& exposed) const
{
    const qreal ratio = painter.device()->devicePixelRatio();
    const int dot = std::max(1, qRound(painter.deviceTransform().m11() * 0.6));
    const QPointF offset = levelOffsetOn(geometry().lattice());
    std::array<QPixmap, highestLevel + 1> numerals;
    const QTransform toScreen = painter.worldTransform();
    painter.save();
    painter.setWorldTransform({});
    painter.setOpacity(0.7);
    forEachTileIn(geometry().tilesIn(exposed), extentOf(m_map), [&](Tile tile) {
        const int level = m_map.levelAt(tile);
        if (level <= 0 || level > highestLevel)
            return;
        QPixmap& numeral = numerals[static_cast<std::size_t>(level)];
        if (numeral.isNull()) {
            numeral = pixelText(QString::number(level), QColor(0xff, 0xfa, 0xe0), TextEdge::Outline);
            numeral = numeral.scaled(numeral.size() * dot);
            numeral.setDevicePixelRatio(ratio);
        }
        painter.drawPixmap(toScreen.map(geometry().centreOf(tile) + offset).toPoint(), numeral);
    });
    painter.restore();
}

} // namespace sandtable
