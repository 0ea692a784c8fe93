#include "widgets/board/board_geometry.h"

#include <cmath>

namespace sandtable {
namespace {

// A hex is nearly regular, has whole corners so that pixel art can fill it, and has room for a sprite.
constexpr int hexAcrossSides = 20;
constexpr int hexAcrossCorners = 24;
constexpr int hexRankPitch = 18;
constexpr QPointF halfSprite(tilePixels / 2.0, tilePixels / 2.0);

int floorOf(qreal value)
{
    return static_cast<int>(std::floor(value));
}

// From the tile's centre, clockwise.
std::span<const QPointF> cornersOf(Lattice lattice)
{
    static constexpr auto square = std::to_array<QPointF>({{-8, -8}, {8, -8}, {8, 8}, {-8, 8}});
    static constexpr auto flat = std::to_array<QPointF>({{-6, -10}, {6, -10}, {12, 0}, {6, 10}, {-6, 10}, {-12, 0}});
    static constexpr auto pointed = std::to_array<QPointF>({{0, -12}, {10, -6}, {10, 6}, {0, 12}, {-10, 6}, {-10, -6}});
    if (!lattice.isHex())
        return square;
    return lattice.shiftsColumns() ? flat : pointed;
}

// The corner at which that side begins.
std::size_t firstCornerOf(Lattice lattice, std::size_t side)
{
    static constexpr std::array<std::size_t, 4> square{0, 2, 3, 1};
    static constexpr std::array<std::size_t, 6> flat{0, 3, 5, 2, 1, 4};
    static constexpr std::array<std::size_t, 6> pointed{4, 1, 5, 2, 0, 3};
    if (!lattice.isHex())
        return square[side];
    return lattice.shiftsColumns() ? flat[side] : pointed[side];
}

// The length of 1 in a lattice's ways.
QPointF scaleOfWays(Lattice lattice)
{
    if (!lattice.isHex())
        return {tilePixels, tilePixels};
    const QPointF upright(hexRankPitch, hexAcrossSides / 2.0);
    return lattice.shiftsColumns() ? upright : upright.transposed();
}

} // namespace

QSize BoardGeometry::pitch() const
{
    if (!isHex())
        return {tilePixels, tilePixels};
    const QSize upright(hexRankPitch, hexAcrossSides);
    return m_lattice.shiftsColumns() ? upright : upright.transposed();
}

QSize BoardGeometry::tileSize() const
{
    if (!isHex())
        return {tilePixels, tilePixels};
    const QSize upright(hexAcrossCorners, hexAcrossSides);
    return m_lattice.shiftsColumns() ? upright : upright.transposed();
}

qreal BoardGeometry::stepLength() const
{
    return isHex() ? hexAcrossSides : tilePixels;
}

QPointF BoardGeometry::centreOf(Point point) const
{
    const Tile way{1, 1};
    const Point unit = Point::of(m_lattice.moved({}, way), m_lattice);
    const Point origin = Point::of({}, m_lattice);
    const QPointF scale = scaleOfWays(m_lattice);
    return centreOf(Tile{})
        + QPointF((point.x - origin.x) * scale.x() / (unit.x - origin.x),
                  (point.y - origin.y) * scale.y() / (unit.y - origin.y));
}

QRectF BoardGeometry::rectOf(Tile tile, int size) const
{
    const Tile centre = m_lattice.centreOf(tile);
    const QPointF scale = scaleOfWays(m_lattice);
    return {QPointF(centre.x * scale.x(), centre.y * scale.y()), tileSize() * (isHex() ? 1 : size)};
}

QRectF BoardGeometry::rectOf(Region region) const
{
    const Tile second{std::min(region.first.x + 1, region.last.x), std::min(region.first.y + 1, region.last.y)};
    const Tile lastButOne{std::max(region.last.x - 1, region.first.x), std::max(region.last.y - 1, region.first.y)};
    QRectF rect = rectOf(region.first) | rectOf(region.last);
    // The next rank is shifted the other way.
    for (const Tile tile : {Tile{second.x, region.first.y}, Tile{region.first.x, second.y},
                            Tile{lastButOne.x, region.last.y}, Tile{region.last.x, lastButOne.y}})
        rect |= rectOf(tile);
    return rect;
}

QRectF BoardGeometry::boundsOf(const TileMap& map) const
{
    return map.width() == 0 ? QRectF() : rectOf(Region{{0, 0}, {map.width() - 1, map.height() - 1}});
}

QPointF BoardGeometry::cornerOf(Tile tile) const
{
    return centreOf(tile) - halfSprite;
}

QPointF BoardGeometry::cornerOf(Point point) const
{
    return centreOf(point) - halfSprite;
}

QPolygonF BoardGeometry::outlineOf(Tile tile, int size, qreal inset) const
{
    const QPointF centre = centreOf(tile, size);
    const qreal scale = (isHex() ? 1 : size) - 2 * inset / stepLength();
    QPolygonF outline;
    outline.reserve(6);
    for (const QPointF corner : cornersOf(m_lattice))
        outline << centre + corner * scale;
    return outline;
}

QPolygonF BoardGeometry::outlineOfRun(Tile first, int count) const
{
    const std::span<const QPointF> corners = cornersOf(m_lattice);
    // The first side leads back along the run.
    const auto corner = [&, start = firstCornerOf(m_lattice, 0)](std::size_t index) {
        return corners[(start + index) % corners.size()];
    };
    const QPointF step = directionOf(m_lattice.sides()[1]) * hexAcrossSides;
    const QPointF centre = centreOf(first);
    QPolygonF outline;
    outline.reserve(4 * count + 2);
    outline << centre + corner(0) << centre + corner(1);
    for (int index = 0; index < count; ++index)
        outline << centre + step * index + corner(2) << centre + step * index + corner(3);
    for (int index = count - 1; index >= 0; --index)
        outline << centre + step * index + corner(4) << centre + step * index + corner(5);
    return outline;
}

QPainterPath BoardGeometry::outlineOf(Region region) const
{
    QPainterPath path;
    for (const Tile tile : borderTiles(region)) {
        for (std::size_t side = 0; side < sideCount(); ++side) {
            if (region.contains(beside(tile, side)))
                continue;
            const QLineF segment = segmentOf(tile, side);
            path.moveTo(segment.p1());
            path.lineTo(segment.p2());
        }
    }
    return path;
}

QLineF BoardGeometry::segmentOf(Tile tile, std::size_t side, int size) const
{
    const std::span<const QPointF> corners = cornersOf(m_lattice);
    const std::size_t first = firstCornerOf(m_lattice, side);
    const QPointF centre = centreOf(tile, size);
    const int scale = isHex() ? 1 : size;
    return {centre + corners[first] * scale, centre + corners[(first + 1) % corners.size()] * scale};
}

QLineF BoardGeometry::segmentOf(Edge edge) const
{
    const std::optional<std::size_t> side = m_lattice.sideBetween(edge.first, edge.second);
    return side ? segmentOf(edge.first, *side) : QLineF();
}

QPointF BoardGeometry::directionOf(Tile heading) const
{
    const QPointF scale = scaleOfWays(m_lattice);
    const QPointF way(heading.x * scale.x(), heading.y * scale.y());
    return way.isNull() ? way : way / std::hypot(way.x(), way.y());
}

QPointF BoardGeometry::rimTowards(Tile tile, Tile heading, int size) const
{
    const qreal stretch = !isHex() && heading.x != 0 && heading.y != 0 ? 1.25 : 1;
    return centreOf(tile, size) + directionOf(heading) * stretch * size * stepLength() / 2;
}

Tile BoardGeometry::tileUnder(QPointF point) const
{
    const Tile guess{floorOf(point.x() / pitch().width()), floorOf(point.y() / pitch().height())};
    if (!isHex())
        return guess;
    // In hexes from the centre, so that the slanted sides fall exactly where they are drawn.
    const auto remotenessOf = [&](Tile tile) {
        const QPointF offset = point - centreOf(tile);
        const qreal along = std::abs(m_lattice.shiftsColumns() ? offset.y() : offset.x()) / hexAcrossSides;
        const qreal across = std::abs(m_lattice.shiftsColumns() ? offset.x() : offset.y()) / hexAcrossCorners;
        return std::max(along, across + along / 2);
    };
    return std::ranges::min({guess, guess - Tile{1, 0}, guess - Tile{0, 1}, guess - Tile{1, 1}}, {}, remotenessOf);
}

Edge BoardGeometry::edgeNear(QPointF point) const
{
    const Tile tile = tileUnder(point);
    const QPointF offset = point - centreOf(tile);
    const Tile side = std::ranges::max(m_lattice.sides(), {},
                                       [&](Tile way) { return QPointF::dotProduct(directionOf(way), offset); });
    return Edge::between(tile, m_lattice.moved(tile, side));
}

Region BoardGeometry::tilesIn(const QRectF& rect) const
{
    const int spare = isHex() ? 1 : 0;
    const QSize step = pitch();
    return {{floorOf(rect.left() / step.width()) - spare, floorOf(rect.top() / step.height()) - spare},
            {floorOf(rect.right() / step.width()), floorOf(rect.bottom() / step.height())}};
}

} // namespace sandtable
