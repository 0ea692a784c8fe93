#include "widgets/board/tile_pixels.h"

#include <map>

namespace sandtable {
namespace {

std::vector<TilePixel> findPixelsOfTile(const BoardGeometry& geometry)
{
    // Off the centre, so that none is exactly on a side.
    constexpr QPointF sample(0.51, 0.503);
    const QRectF box = geometry.rectOf(Tile{});
    std::vector<TilePixel> pixels;
    for (int index = 0; index < geometry.tileSize().width() * geometry.tileSize().height(); ++index) {
        TilePixel pixel{{index % geometry.tileSize().width(), index / geometry.tileSize().width()}};
        for (std::size_t side = 0; side < geometry.sideCount(); ++side) {
            const QLineF inwards = geometry.segmentOf(Tile{}, side).normalVector().unitVector();
            pixel.depths[side] =
                QPointF::dotProduct(inwards.p1() - (box.topLeft() + pixel.at + sample), inwards.p2() - inwards.p1());
            if (pixel.depths[side] < pixel.depths[pixel.nearestSide])
                pixel.nearestSide = side;
        }
        if (pixel.depths[pixel.nearestSide] > 0)
            pixels.push_back(pixel);
    }
    return pixels;
}

} // namespace

const std::vector<TilePixel>& pixelsOfTile(const BoardGeometry& geometry)
{
    static std::map<GridKind, std::vector<TilePixel>> known;
    std::vector<TilePixel>& pixels = known[geometry.lattice().kind()];
    if (pixels.empty())
        pixels = findPixelsOfTile(geometry);
    return pixels;
}

QRgb blended(QRgb under, QRgb top)
{
    const auto mix = [&](int low, int high) { return low + (high - low) * qAlpha(top) / 255; };
    return qRgb(mix(qRed(under), qRed(top)), mix(qGreen(under), qGreen(top)), mix(qBlue(under), qBlue(top)));
}

unsigned scatter(Tile tile)
{
    unsigned mixed = static_cast<unsigned>(tile.x) * 0x9E3779B1U ^ static_cast<unsigned>(tile.y) * 0x85EBCA77U;
    mixed = (mixed ^ mixed >> 15U) * 0x2C1B3C6DU;
    return mixed >> 16U;
}

} // namespace sandtable
