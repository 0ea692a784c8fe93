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
    m_extent = {};
    for (const Tile tile : tiles)
        m_extent |= QRect(tile.x, tile.y, 1, 1);
    m_mask = QImage(m_extent.size(), QImage::Format_ARGB32_Premultiplied);
    m_mask.fill(Qt::transparent);
    const QRgb fill = qPremultiply(m_fill.rgba());
    for (const Tile tile : tiles)
        m_mask.setPixel(tile.x - m_extent.x(), tile.y - m_extent.y(), fill);
    update();
}

bool TileSetItem::hasTile(Tile tile) const
{
    return !m_extent.isEmpty() && m_extent.contains(tile.x, tile.y)
        && m_mask.pixel(tile.x - m_extent.x(), tile.y - m_extent.y()) != 0;
}

QRectF TileSetItem::boundingRect() const
{
    return QRect(m_extent.topLeft() * tilePixels, m_extent.size() * tilePixels);
}

void TileSetItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    if (m_extent.isEmpty())
        return;
    painter->setRenderHint(QPainter::Antialiasing, false);
    painter->drawImage(boundingRect(), m_mask);
    if (m_edge.isValid() && painter->worldTransform().m11() >= 1)
        paintEdges(*painter, option->exposedRect);
}

void TileSetItem::paintEdges(QPainter& painter, const QRectF& exposed) const
{
    const qreal width = std::max(0.5, 1 / painter.worldTransform().m11());
    const qreal rest = tilePixels - width;
    const Tile first = geometry().tileUnder(exposed.topLeft());
    const Tile last = geometry().tileUnder(exposed.bottomRight());
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (!hasTile({x, y}))
                continue;
            const QRectF rect = geometry().rectOf(Tile{x, y});
            if (!hasTile({x, y - 1}))
                painter.fillRect(rect.adjusted(0, 0, 0, -rest), m_edge);
            if (!hasTile({x, y + 1}))
                painter.fillRect(rect.adjusted(0, rest, 0, 0), m_edge);
            if (!hasTile({x - 1, y}))
                painter.fillRect(rect.adjusted(0, 0, -rest, 0), m_edge);
            if (!hasTile({x + 1, y}))
                painter.fillRect(rect.adjusted(rest, 0, 0, 0), m_edge);
        }
    }
}

} // namespace sandtable
