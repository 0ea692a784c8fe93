#pragma once

#include "widgets/battle/view/tinting.h"
#include "widgets/board/tile_raster.h"

#include <QGraphicsItem>

namespace sandtable {

/// Draws a tinting, with the rest of the board dimmed.
class TintItem : public QGraphicsItem {
public:
    TintItem();

    void setTinting(std::optional<Tinting> tinting);
    const std::optional<Tinting>& tinting() const { return m_tinting; }

    QRectF boundingRect() const override { return m_colors.bounds(); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    std::optional<Tinting> m_tinting;
    TileRaster m_colors;
};

} // namespace sandtable
