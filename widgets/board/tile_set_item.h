#pragma once

#include "core/grid/tile.h"
#include "widgets/board/board_item.h"
#include "widgets/board/tile_raster.h"
#include "widgets/board/tints.h"

#include <span>

namespace sandtable {

/// A set of tiles, tinted and outlined.
class TileSetItem : public BoardItem {
public:
    TileSetItem(QColor fill, QColor edge, Layer layer = Layer::Tiles);
    explicit TileSetItem(const Tint& tint, Layer layer = Layer::Tiles)
        : TileSetItem(tint.fill, tint.edge, layer)
    {
    }

    void setTiles(std::span<const Tile> tiles);
    bool hasTile(Tile tile) const { return m_mask.at(tile) != 0; }

    QRectF boundingRect() const override { return m_mask.bounds(); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void reshape() override;
    void paintOutline(QPainter& painter, const QRectF& exposed) const;

    QColor m_fill;
    QColor m_edge;
    TileRaster m_mask;
};

} // namespace sandtable
