#pragma once

#include "core/grid/tile.h"
#include "widgets/board/board_item.h"

#include <QImage>

#include <span>

namespace sandtable {

/// A set of tiles, tinted and outlined. It is kept as one pixel to a tile, so its size costs nothing to paint.
class TileSetItem : public BoardItem {
public:
    TileSetItem(QColor fill, QColor edge, Layer layer = Layer::Tiles);

    void setTiles(std::span<const Tile> tiles);
    bool hasTile(Tile tile) const;

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintEdges(QPainter& painter, const QRectF& exposed) const;

    QColor m_fill;
    QColor m_edge;
    /// In tiles.
    QRect m_extent;
    QImage m_mask;
};

} // namespace sandtable
