#pragma once

#include "widgets/board/board_geometry.h"

#include <QImage>

namespace sandtable {

/// One colour for each tile of a rectangle, kept as an image so that its size costs little to paint.
class TileRaster {
public:
    TileRaster() = default;
    /// `extent` is in tiles. They begin clear.
    TileRaster(const BoardGeometry& geometry, const QRect& extent);

    const QRect& extent() const { return m_extent; }
    QRectF bounds() const;
    /// Premultiplied, and 0 outside the extent.
    QRgb at(Tile tile) const;
    void set(Tile tile, QRgb premultiplied);

    void paint(QPainter& painter, const QRectF& exposed) const;

private:
    QPoint pixelOf(Tile tile) const;
    /// The step from a hex to the next of its column or row, whichever is shifted as one. On squares it is nothing.
    Tile along() const;
    void paintRank(QPainter& painter, Tile first, int count) const;

    BoardGeometry m_geometry;
    QRect m_extent;
    /// A hex has two pixels, so that a rank can be shifted by one.
    QImage m_image;
};

} // namespace sandtable
