#include "widgets/board/terrain_item.h"

#include "core/model/fields.h"
#include "widgets/art/terrain_art.h"
#include "widgets/board/board_geometry.h"
#include "widgets/common/controls.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {
namespace {

constexpr int chunkTiles = 16;
constexpr int chunkPixels = chunkTiles * tilePixels;
constexpr qreal smallestArtScale = 0.5;

// Picks a variant that looks random and never changes.
unsigned scatter(Tile tile)
{
    unsigned mixed = static_cast<unsigned>(tile.x) * 0x9E3779B1U ^ static_cast<unsigned>(tile.y) * 0x85EBCA77U;
    mixed = (mixed ^ mixed >> 15U) * 0x2C1B3C6DU;
    return mixed >> 16U;
}

QRgb averageOf(const QPixmap& art)
{
    return art.toImage().scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0);
}

} // namespace

TerrainItem::TerrainItem()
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
        loadArt(theme);
        m_chunks.clear();
        m_overview = QImage(map.width(), map.height(), QImage::Format_RGB32);
    }
    const TileMap old = std::exchange(m_map, map);
    for (int y = 0; y < map.height(); ++y)
        for (int x = 0; x < map.width(); ++x)
            if (isAllNew || old.glyphAt({x, y}) != map.glyphAt({x, y}))
                refresh({x, y});
    update();
}

void TerrainItem::refresh(Tile tile)
{
    const auto fitting = m_fittingColors.find(m_map.glyphAt(tile));
    m_overview.setPixel(tile.x, tile.y,
                        fitting != m_fittingColors.end() ? fitting->second
                                                         : (isWall(tile) ? m_wallColor : m_floorColor));
    // A tile also decides the face of the wall above it and the shadow below it.
    for (const int y : {tile.y - 1, tile.y + 1})
        m_chunks.erase({tile.x / chunkTiles, y / chunkTiles});
}

void TerrainItem::setLegend(const Legend& legend, const QString& folder)
{
    if (m_legend == std::pair(legend, folder))
        return;
    m_legend = {legend, folder};
    m_fittings.clear();
    m_fittingColors.clear();
    for (const Terrain& terrain : legend.all())
        if (terrain.glyph != floorGlyph && terrain.glyph != wallGlyph)
            m_fittingColors[terrain.glyph] = averageOf(m_fittings[terrain.glyph] = terrainArt(terrain, folder));
    for (int y = 0; y < m_map.height(); ++y)
        for (int x = 0; x < m_map.width(); ++x)
            refresh({x, y});
    m_chunks.clear();
    update();
}

QPixmap TerrainItem::sampleOf(char glyph) const
{
    if (m_fittings.contains(glyph))
        return m_fittings.at(glyph);
    return glyph == wallGlyph ? m_faces.front() : m_floors.front();
}

QRectF TerrainItem::boundingRect() const
{
    return QRect(0, 0, m_map.width() * tilePixels, m_map.height() * tilePixels);
}

void TerrainItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    const QRect exposed = option->exposedRect.intersected(boundingRect()).toAlignedRect();
    if (exposed.isEmpty())
        return;
    painter->setRenderHint(QPainter::Antialiasing, false);
    if (painter->deviceTransform().m11() < smallestArtScale) {
        painter->drawImage(boundingRect(), m_overview);
        return;
    }
    for (int y = exposed.top() / chunkPixels; y <= exposed.bottom() / chunkPixels; ++y)
        for (int x = exposed.left() / chunkPixels; x <= exposed.right() / chunkPixels; ++x)
            painter->drawPixmap(x * chunkPixels, y * chunkPixels, chunk({x, y}));
}

void TerrainItem::loadArt(MapTheme theme)
{
    m_theme = theme;
    const QString folder = toQt(findField(encounterFields(), "map.theme")->choices[indexOf(theme)]);
    const auto load = [&](std::span<QPixmap> variants, const char* name) {
        for (std::size_t i = 0; i < variants.size(); ++i)
            variants[i] = QPixmap(QString(":/art/terrain/%1/%2%3.xpm").arg(folder, name).arg(i));
    };
    load(m_floors, "floor");
    load(m_walls, "wall");
    load(m_faces, "face");
    m_floorColor = averageOf(m_floors.front());
    m_wallColor = averageOf(m_walls.front());
}

const QPixmap& TerrainItem::artAt(Tile tile) const
{
    const unsigned pick = scatter(tile);
    if (!isWall(tile))
        return m_floors[pick % 16 < 14 ? pick % 2 : 2 + pick % 2];
    const bool showsFace = !isWall({tile.x, tile.y + 1});
    return (showsFace ? m_faces : m_walls)[pick % 4 == 0 ? 1 : 0];
}

const QPixmap& TerrainItem::chunk(Tile index)
{
    QPixmap& pixmap = m_chunks[index];
    if (!pixmap.isNull())
        return pixmap;
    const Tile first{index.x * chunkTiles, index.y * chunkTiles};
    const int width = std::min(chunkTiles, m_map.width() - first.x);
    const int height = std::min(chunkTiles, m_map.height() - first.y);
    pixmap = QPixmap(width * tilePixels, height * tilePixels);
    QPainter painter(&pixmap);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Tile tile{first.x + x, first.y + y};
            const QRect rect = geometry().rectOf(Tile{x, y}).toRect();
            painter.drawPixmap(rect.topLeft(), artAt(tile));
            if (isWall(tile))
                continue;
            if (const auto fitting = m_fittings.find(m_map.glyphAt(tile)); fitting != m_fittings.end())
                drawSprite(painter, rect, fitting->second);
            // Faint edges let tiles be counted on any art.
            painter.fillRect(rect.adjusted(tilePixels - 1, 0, 0, 0), QColor(0, 0, 0, 22));
            painter.fillRect(rect.adjusted(0, tilePixels - 1, -1, 0), QColor(0, 0, 0, 22));
            if (tile.y > 0 && isWall({tile.x, tile.y - 1}))
                painter.fillRect(rect.adjusted(0, 0, 0, 2 - tilePixels), QColor(0, 0, 0, 60));
        }
    }
    return pixmap;
}

} // namespace sandtable
