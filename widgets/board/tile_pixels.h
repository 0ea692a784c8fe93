#pragma once

#include "widgets/board/board_geometry.h"

#include <QImage>

// Pixel art in the shape of a tile.
namespace sandtable {

/// A pixel within a tile.
struct TilePixel {
    /// From the top left of the tile's box.
    QPoint at;
    /// By side: how far its centre is from that.
    std::array<qreal, 6> depths{};
    std::size_t nearestSide = 0;
};

/// Those of neighbours neither overlap nor leave gaps.
const std::vector<TilePixel>& pixelsOfTile(const BoardGeometry& geometry);

/// The size of a tile's box, with `colorOf(pixel)` in the tile and clear outside it.
template <typename ColorOf>
QImage tilePicture(const BoardGeometry& geometry, ColorOf colorOf)
{
    QImage picture(geometry.tileSize(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    for (const TilePixel& pixel : pixelsOfTile(geometry))
        picture.setPixel(pixel.at, qPremultiply(colorOf(pixel)));
    return picture;
}

/// `top` laid over an opaque colour.
QRgb blended(QRgb under, QRgb top);
/// Looks random, and never changes.
unsigned scatter(Tile tile);

} // namespace sandtable
