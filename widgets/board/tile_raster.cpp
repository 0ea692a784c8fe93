#include "widgets/board/tile_raster.h"

#include <QPainter>

namespace sandtable {
namespace {

// Below it, hexes are drawn as bricks.
constexpr qreal smallestHexScale = 0.6;

} // namespace

TileRaster::TileRaster(const BoardGeometry& geometry, const QRect& extent)
    : m_geometry(geometry)
    , m_extent(extent)
{
    if (extent.isEmpty())
        return;
    const Tile step = along();
    m_image = QImage(extent.width() + step.x * (extent.width() + 1), extent.height() + step.y * (extent.height() + 1),
                     QImage::Format_ARGB32_Premultiplied);
    m_image.fill(Qt::transparent);
}

Tile TileRaster::along() const
{
    return {m_geometry.lattice().shiftsRows() ? 1 : 0, m_geometry.lattice().shiftsColumns() ? 1 : 0};
}

QPoint TileRaster::pixelOf(Tile tile) const
{
    const Tile centre = m_geometry.lattice().centreOf(tile);
    return {centre.x - m_extent.x() * (1 + along().x), centre.y - m_extent.y() * (1 + along().y)};
}

QRectF TileRaster::bounds() const
{
    return m_extent.isEmpty() ? QRectF() : m_geometry.rectOf(regionOf(m_extent));
}

QRgb TileRaster::at(Tile tile) const
{
    if (m_extent.isEmpty() || !m_extent.contains(tile.x, tile.y))
        return 0;
    const QPoint pixel = pixelOf(tile);
    return reinterpret_cast<const QRgb*>(m_image.constScanLine(pixel.y()))[pixel.x()];
}

void TileRaster::set(Tile tile, QRgb premultiplied)
{
    const QPoint pixel = pixelOf(tile);
    m_image.setPixel(pixel, premultiplied);
    m_image.setPixel(pixel + QPoint(along().x, along().y), premultiplied);
}

void TileRaster::paint(QPainter& painter, const QRectF& exposed) const
{
    if (m_extent.isEmpty())
        return;
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (!m_geometry.isHex() || painter.deviceTransform().m11() < smallestHexScale) {
        const Tile first{m_extent.x(), m_extent.y()};
        const QSizeF pitch = m_geometry.pitch();
        const QSizeF dot(pitch.width() / (1 + along().x), pitch.height() / (1 + along().y));
        const QPointF corner = m_geometry.centreOf(first)
            - QPointF(pitch.width() / 2 + pixelOf(first).x() * dot.width(),
                      pitch.height() / 2 + pixelOf(first).y() * dot.height());
        painter.drawImage(QRectF(corner, QSizeF(m_image.width() * dot.width(), m_image.height() * dot.height())),
                          m_image);
        return;
    }
    const Region region = m_geometry.tilesIn(exposed);
    const QRect shown = m_extent & QRect(region.first.x, region.first.y, region.width(), region.height());
    const bool isByColumn = along().y != 0;
    painter.setPen(Qt::NoPen);
    for (int rank = 0; rank < (isByColumn ? shown.width() : shown.height()); ++rank)
        paintRank(painter, Tile{shown.x(), shown.y()} + (isByColumn ? Tile{rank, 0} : Tile{0, rank}),
                  isByColumn ? shown.height() : shown.width());
}

void TileRaster::paintRank(QPainter& painter, Tile first, int count) const
{
    Tile next = first;
    while (count > 0) {
        const Tile start = next;
        const QRgb color = at(start);
        int length = 0;
        for (; length < count && at(next) == color; ++length)
            next = next + along();
        count -= length;
        if (color == 0)
            continue;
        painter.setBrush(QColor::fromRgba(qUnpremultiply(color)));
        painter.drawPolygon(m_geometry.outlineOfRun(start, length));
    }
}

} // namespace sandtable
