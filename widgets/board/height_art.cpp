#include "widgets/board/height_art.h"

#include <QPainter>

namespace sandtable {
namespace {

// So that a map does not change all over with each new level, and two levels are not night and day.
constexpr int levelsAtATime = 4;
constexpr int sheerDrop = 2;

// A sheer cliff is darker, and cracked. `depth` is from its foot.
QRgb cliffColor(QPoint at, qreal depth, bool isSheer)
{
    if (depth < 1)
        return isSheer ? qRgb(0x17, 0x10, 0x16) : qRgba(0x38, 0x28, 0x1e, 190);
    const bool isCrack = scatter({at.x(), at.y() / 5}) % 3 == 0;
    if (isSheer)
        return isCrack ? qRgb(0x2e, 0x22, 0x24) : qRgb(0x54, 0x40, 0x38);
    return isCrack ? qRgba(0x6a, 0x4e, 0x32, 190) : qRgba(0x80, 0x61, 0x3e, 190);
}

} // namespace

bool HeightArt::fitTo(const TileMap& map, const BoardGeometry& geometry)
{
    char highest = heightGlyphs.front();
    for (const std::string& row : map.heights)
        for (const char glyph : row)
            highest = std::max(highest, glyph);
    const auto level = static_cast<int>(std::min(heightGlyphs.find(highest), heightGlyphs.size()));
    const int top = level == 0 ? 0 : std::max(levelsAtATime, level + level % 2);
    if (top == m_top && geometry == m_geometry)
        return false;
    m_top = top;
    m_geometry = geometry;
    m_tints.clear();
    m_slopes.clear();
    return true;
}

QRgb HeightArt::tintOf(int level) const
{
    if (m_top == 0)
        return 0;
    // The lowest ground is darkened, so that the highest need not be washed out.
    const int light = 150 * level / m_top - 45;
    return light < 0 ? qRgba(4, 8, 24, -light * 3 / 2) : qRgba(255, 244, 190, light);
}

void HeightArt::paint(QPainter& painter, const TileMap& map, Tile tile)
{
    if (m_top == 0)
        return;
    const int level = map.levelAt(tile);
    const QPointF corner = m_geometry.rectOf(tile).topLeft();
    QImage& tint = m_tints[level];
    if (tint.isNull())
        tint = tilePicture(m_geometry, [&](const TilePixel&) { return tintOf(level); });
    painter.drawImage(corner, tint);

    Drops drops{};
    int key = 0;
    for (std::size_t side = 0; side < m_geometry.sideCount(); ++side) {
        if (const Tile next = m_geometry.beside(tile, side); map.contains(next))
            drops[side] = std::clamp(level - map.levelAt(next), -sheerDrop, sheerDrop);
        key = key * (2 * sheerDrop + 1) + drops[side];
    }
    if (drops == Drops{})
        return;
    QImage& slope = m_slopes[key];
    if (slope.isNull())
        slope = tilePicture(m_geometry, [&](const TilePixel& pixel) { return slopeAt(pixel, drops); });
    painter.drawImage(corner, slope);
}

// The board is seen a little from the south, so a cliff on that side shows more of its face.
QRgb HeightArt::slopeAt(const TilePixel& pixel, const Drops& drops) const
{
    qreal shadow = 0;
    int lip = 0;
    for (std::size_t side = 0; side < m_geometry.sideCount(); ++side) {
        const int southing = signsOf(m_geometry.lattice().sides()[side]).y;
        const qreal depth = pixel.depths[side];
        const int drop = drops[side];
        if (drop < 0) {
            const int length = (southing < 0 ? 2 : 1) * -drop + 1;
            shadow = std::max(shadow, (1 - depth / length) * (50 - 45 * drop));
        } else if (drop > 0) {
            const int face = southing > 0 ? 1 + 2 * drop : drop + (southing == 0 && drop == sheerDrop ? 1 : 0);
            if (depth < face)
                return cliffColor(pixel.at, depth, drop == sheerDrop);
            lip = std::max(lip, depth < face + 1 ? drop : 0);
        }
    }
    return lip > 0 ? qRgba(255, 250, 215, 10 + 45 * lip) : qRgba(4, 4, 16, static_cast<int>(shadow));
}

} // namespace sandtable
