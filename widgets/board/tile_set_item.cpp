#include "widgets/board/tile_set_item.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {

TileSetItem::TileSetItem(QColor fill, QColor edge, Layer layer)
    : m_fill(fill)
    , m_edge(edge)
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(layer));
}

void TileSetItem::setTiles(std::span<const Tile> tiles)
{
    prepareGeometryChange();
    QRect extent;
    for (const Tile tile : tiles)
        extent |= QRect(tile.x, tile.y, 1, 1);
    m_mask = TileRaster(geometry(), extent);
    const QRgb fill = qPremultiply(m_fill.rgba());
    for (const Tile tile : tiles)
        m_mask.set(tile, fill);
    update();
}

void TileSetItem::reshape()
{
    std::vector<Tile> tiles;
    forEachTileIn(regionOf(m_mask.extent()), m_mask.extent(), [&](Tile tile) {
        if (hasTile(tile))
            tiles.push_back(tile);
    });
    setTiles(tiles);
}

void TileSetItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    m_mask.paint(*painter, option->exposedRect);
    if (m_edge.isValid() && painter->worldTransform().m11() >= 1)
        paintOutline(*painter, option->exposedRect);
}

// Just inside the tiles.
void TileSetItem::paintOutline(QPainter& painter, const QRectF& exposed) const
{
    const qreal width = std::max(0.5, 1 / painter.worldTransform().m11());
    painter.setRenderHint(QPainter::Antialiasing, geometry().isHex());
    painter.setPen(QPen(m_edge, width, Qt::SolidLine, Qt::FlatCap));
    forEachTileIn(geometry().tilesIn(exposed), m_mask.extent(), [&](Tile tile) {
        for (std::size_t side = 0; side < geometry().sideCount() && hasTile(tile); ++side) {
            if (hasTile(geometry().beside(tile, side)))
                continue;
            const QLineF segment = geometry().segmentOf(tile, side);
            const QPointF inwards = -geometry().directionOf(geometry().lattice().sides()[side]) * width;
            if (geometry().isHex())
                painter.drawLine(segment.translated(inwards / 2));
            else
                painter.fillRect(QRectF(segment.p1(), segment.p2() + inwards).normalized(), m_edge);
        }
    });
}

} // namespace sandtable
