#pragma once

#include "widgets/board/tile_raster.h"
#include "widgets/models/studies/lab.h"

#include <QGraphicsItem>

namespace sandtable {

/// The heat map that the lab shows.
class HeatItem : public QGraphicsItem {
public:
    HeatItem();

    void follow(const Lab& lab, std::optional<Heat> kind);

    QRectF boundingRect() const override { return m_colors.bounds(); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    TileRaster m_colors;
};

} // namespace sandtable
