#include "widgets/board/ground_art.h"

#include "core/model/fields.h"
#include "widgets/art/conversions.h"
#include "widgets/art/terrain_art.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr unsigned hexVariants = 16;
// In pixels of art.
constexpr qreal hexFaceDepth = 6;

QRgb averageOf(const QPixmap& art)
{
    return art.toImage().scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0);
}

bool isWallAt(const TileMap& map, Tile tile)
{
    return !map.contains(tile) || map.glyphAt(tile) == wallGlyph;
}

bool isOpaque(const QImage& art)
{
    for (int y = 0; y < art.height(); ++y)
        for (int x = 0; x < art.width(); ++x)
            if (qAlpha(art.pixel(x, y)) < 255)
                return false;
    return !art.isNull();
}

std::size_t floorVariantOf(unsigned pick)
{
    return pick % 16 < 14 ? pick % 2 : 2 + pick % 2;
}

QRgb repeatedAt(const QImage& art, QPoint at)
{
    return art.pixel(at.x() % art.width(), at.y() % art.height());
}

// Flecks of light and dark, two pixels long.
QRgb flecked(QRgb stone, QPoint at, unsigned variant)
{
    const unsigned pick = scatter({(at.x() + at.y() % 2) / 2 + 31 * static_cast<int>(variant), at.y()}) % 40;
    if (pick > 2)
        return stone;
    return blended(stone, pick == 0 ? qRgba(255, 255, 255, 20) : qRgba(0, 0, 0, 24));
}

} // namespace

void GroundArt::setTheme(MapTheme theme, const BoardGeometry& geometry)
{
    m_theme = theme;
    m_geometry = geometry;
    m_hexes.clear();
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

void GroundArt::setLegend(const Legend& legend, const QString& folder)
{
    m_fittings.clear();
    m_hexes.clear();
    for (const Terrain& terrain : legend.all()) {
        if (terrain.glyph == floorGlyph || terrain.glyph == wallGlyph)
            continue;
        const QPixmap art = terrainArt(terrain, folder);
        m_fittings[terrain.glyph] = {art, averageOf(art) | 0xff000000U, isOpaque(art.toImage())};
    }
}

QPixmap GroundArt::sampleOf(char glyph) const
{
    if (m_fittings.contains(glyph))
        return m_fittings.at(glyph).art;
    return glyph == wallGlyph ? m_faces.front() : m_floors.front();
}

QRgb GroundArt::colorOf(char glyph) const
{
    if (const auto fitting = m_fittings.find(glyph); fitting != m_fittings.end())
        return fitting->second.color;
    return glyph == wallGlyph ? m_wallColor : m_floorColor;
}

void GroundArt::paint(QPainter& painter, const TileMap& map, Tile tile)
{
    if (!m_geometry.isHex()) {
        paintSquare(painter, map, tile);
        return;
    }
    const char glyph = map.glyphAt(tile);
    const unsigned variant = scatter(tile) % hexVariants;
    unsigned walls = 0;
    // A wall shows its face to the south, and so that is where its shadow lies.
    for (std::size_t side = 0; side < m_geometry.sideCount(); ++side)
        if (const Tile next = m_geometry.beside(tile, side); map.contains(next) && map.glyphAt(next) == wallGlyph)
            walls |= glyph == wallGlyph || m_geometry.lattice().sides()[side].y < 0 ? 1U << side : 0;
    QImage& hex = m_hexes[(static_cast<unsigned char>(glyph) * hexVariants + variant) << 6U | walls];
    if (hex.isNull())
        hex = glyph == wallGlyph ? wallHex(variant, walls) : openHex(glyph, variant, walls);
    painter.drawImage(m_geometry.rectOf(tile).topLeft(), hex);
}

void GroundArt::paintSquare(QPainter& painter, const TileMap& map, Tile tile) const
{
    const QRect rect = m_geometry.rectOf(tile).toRect();
    const unsigned pick = scatter(tile);
    if (isWallAt(map, tile)) {
        const bool showsFace = !isWallAt(map, {tile.x, tile.y + 1});
        painter.drawPixmap(rect.topLeft(), (showsFace ? m_faces : m_walls)[pick % 4 == 0 ? 1 : 0]);
        return;
    }
    painter.drawPixmap(rect.topLeft(), m_floors[floorVariantOf(pick)]);
    if (const auto fitting = m_fittings.find(map.glyphAt(tile)); fitting != m_fittings.end())
        drawSprite(painter, rect, fitting->second.art);
    // Faint edges let tiles be counted on any art.
    painter.fillRect(rect.adjusted(tilePixels - 1, 0, 0, 0), QColor(0, 0, 0, 22));
    painter.fillRect(rect.adjusted(0, tilePixels - 1, -1, 0), QColor(0, 0, 0, 22));
    if (tile.y > 0 && isWallAt(map, {tile.x, tile.y - 1}))
        painter.fillRect(rect.adjusted(0, 0, 0, 2 - tilePixels), QColor(0, 0, 0, 60));
}

qreal GroundArt::southingOf(std::size_t side) const
{
    return m_geometry.directionOf(m_geometry.lattice().sides()[side]).y();
}

// The light comes from above and to the left.
bool GroundArt::isLit(std::size_t side) const
{
    const Tile way = m_geometry.lattice().sides()[side];
    return way.y < 0 || (way.y == 0 && way.x < 0);
}

QImage GroundArt::wallHex(unsigned variant, unsigned walls) const
{
    const std::size_t look = variant % 4 == 0 ? 1 : 0;
    const QImage top = m_walls[look].toImage();
    const QImage face = m_faces[look].toImage();
    const bool isStone = m_theme != MapTheme::Forest;
    const QRgb stone = blended(m_walls.front().toImage().pixel(3, 4), qRgba(0, 0, 0, static_cast<int>(variant * 2)));
    const auto isOpen = [&](std::size_t side) { return (walls >> side & 1U) == 0; };
    return tilePicture(m_geometry, [&](const TilePixel& pixel) {
        // How far the pixel is above the foot of a face, straight up the screen.
        qreal rise = 99;
        for (std::size_t side = 0; side < m_geometry.sideCount(); ++side)
            if (isOpen(side) && southingOf(side) > 0)
                rise = std::min(rise, pixel.depths[side] / southingOf(side));
        const std::size_t side = pixel.nearestSide;
        if (rise < hexFaceDepth)
            return repeatedAt(face, {pixel.at.x() + 4, tilePixels - 1 - static_cast<int>(rise)});
        const QRgb color = isStone ? flecked(stone, pixel.at, variant)
                                   : repeatedAt(top, pixel.at + QPoint(static_cast<int>(variant) * 5, 0));
        if (pixel.depths[side] < 1 && (isOpen(side) || !isLit(side)))
            return blended(color, qRgba(10, 8, 20, isOpen(side) ? 170 : 90));
        const bool isLip = rise < hexFaceDepth + 1 || (isLit(side) && pixel.depths[side] < (isOpen(side) ? 2 : 1));
        return isLip && isStone ? blended(color, qRgba(255, 255, 255, 70)) : color;
    });
}

QImage GroundArt::floorOfHex(unsigned variant) const
{
    const QRgb base = blended(m_floorColor, qRgba(255, 255, 255, static_cast<int>(variant % 4 * 2)));
    if (m_theme != MapTheme::Forest)
        return tilePicture(m_geometry, [&](const TilePixel& pixel) { return flecked(base, pixel.at, variant); });
    // Grass has no joints, so it can go on past its square.
    const QImage grass = m_floors[floorVariantOf(variant)].toImage();
    const QSize margin = QSize(tilePixels, tilePixels) - (m_geometry.tileSize() - grass.size()) / 2;
    return tilePicture(m_geometry, [&](const TilePixel& pixel) {
        return repeatedAt(grass, pixel.at + QPoint(margin.width(), margin.height()));
    });
}

QImage GroundArt::openHex(char glyph, unsigned variant, unsigned walls) const
{
    QImage ground = floorOfHex(variant);
    const auto found = m_fittings.find(glyph);
    const Fitting* fitting = found != m_fittings.end() ? &found->second : nullptr;
    QPoint shift;
    if (fitting != nullptr && fitting->isGround) {
        ground = fitting->art.toImage();
        // A user's larger picture is one tile's worth, and would not repeat well.
        if (ground.size() == QSize(tilePixels, tilePixels))
            shift = QPoint(static_cast<int>(variant) * 5, static_cast<int>(variant) * 3);
        else
            ground = ground.scaled(m_geometry.tileSize(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    QImage hex = tilePicture(m_geometry, [&](const TilePixel& pixel) {
        QRgb color = repeatedAt(ground, pixel.at + shift);
        if (pixel.depths[pixel.nearestSide] < 1)
            color = blended(color, isLit(pixel.nearestSide) ? qRgba(255, 255, 255, 20) : qRgba(0, 0, 0, 64));
        for (std::size_t side = 0; side < m_geometry.sideCount(); ++side)
            if ((walls >> side & 1U) != 0 && pixel.depths[side] < 2)
                return blended(color, qRgba(0, 0, 0, 70));
        return color;
    });
    if (fitting != nullptr && !fitting->isGround) {
        QPainter painter(&hex);
        painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
        QRectF box(0, 0, tilePixels, tilePixels);
        box.moveCenter(QRectF(hex.rect()).center());
        drawSprite(painter, box, fitting->art);
    }
    return hex;
}

} // namespace sandtable
