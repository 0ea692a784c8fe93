#include "widgets/board/edge_painting.h"

#include <QPainter>

#include <cmath>
#include <map>

namespace sandtable {
namespace {

// Each edge's outline goes under every edge's body, so that walls which meet are one.
enum class Coat : std::uint8_t { Outline, Body };

constexpr int edgeBox = 24;

// Where a pixel is, in pixels of art.
struct OnEdge {
    /// From the middle, either way.
    qreal along = 0;
    /// Towards the bottom right.
    qreal across = 0;
    /// Past the nearer end; negative within it.
    qreal beyond = 0;
};

// `swell` widens it all round.
bool isInWall(OnEdge place, qreal swell)
{
    return std::hypot(std::max(0.0, place.beyond), place.across + 0.4) < 1.6 + swell;
}

QRgb wallColor(OnEdge place, Coat coat)
{
    if (coat == Coat::Body)
        return isInWall(place, 0) ? (place.across > 0 ? 0xff9aa0b8 : 0xffe4e7f2) : 0;
    if (isInWall(place, 1))
        return 0xff17131f;
    return place.across > 0 && place.beyond < 0 && isInWall(place, 2.5) ? qRgba(0, 0, 0, 70) : 0;
}

// A row of separate stones, which stops short of the corners.
QRgb lowWallColor(OnEdge place, Coat coat)
{
    if (coat == Coat::Outline)
        return std::abs(place.across) < 2 && place.beyond < 0 ? 0xff2a1f1a : 0;
    const bool isJoint = place.along > 2 && place.along < 3;
    if (std::abs(place.across) > 1 || place.beyond > -1 || isJoint)
        return 0;
    return place.across > 0 ? 0xffbfa060 : 0xfff4dea0;
}

QRgb windowColor(OnEdge place, Coat coat)
{
    if (place.beyond > -2)
        return wallColor(place, coat);
    if (coat == Coat::Outline)
        return std::abs(place.across) < 2 ? 0xff16345c : 0;
    if (std::abs(place.across) > 1)
        return 0;
    return place.along < 1 ? 0xffeafcff : (place.across > 0 ? 0xff3fb4f0 : 0xff86e2ff);
}

QRgb doorColor(OnEdge place, Coat coat)
{
    if (place.beyond > -1)
        return wallColor(place, coat);
    if (coat == Coat::Outline)
        return std::abs(place.across) < 3 ? 0xff24130c : 0;
    if (std::abs(place.across) > 2 || place.beyond > -2)
        return 0;
    if (place.along < 1 && std::abs(place.across) < 1)
        return 0xffffe066;
    return place.across > 1 ? 0xff8a3f1a : 0xffc8642a;
}

// `segment` is about the origin, which is the middle of the picture.
QImage drawEdge(EdgeKind kind, Coat coat, const QLineF& segment)
{
    static constexpr std::array colorsOf{wallColor, lowWallColor, windowColor, doorColor};
    const QPointF along = segment.p2() / (segment.length() / 2);
    QPointF across(-along.y(), along.x());
    if (across.y() + across.x() / 10 < 0)
        across = -across;
    QImage picture(edgeBox, edgeBox, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < edgeBox; ++y) {
        for (int x = 0; x < edgeBox; ++x) {
            const QPointF point(x + 0.5 - edgeBox / 2.0, y + 0.5 - edgeBox / 2.0);
            const qreal out = std::abs(QPointF::dotProduct(point, along));
            const OnEdge place{out, QPointF::dotProduct(point, across), out - segment.length() / 2};
            picture.setPixel(x, y, qPremultiply(colorsOf[indexOf(kind)](place, coat)));
        }
    }
    return picture;
}

void paintEdge(QPainter& painter, EdgeKind kind, Coat coat, const QLineF& segment)
{
    static std::map<std::tuple<EdgeKind, Coat, int, int>, QImage> pictures;
    QImage& picture = pictures[{kind, coat, qRound(segment.dx()), qRound(segment.dy())}];
    if (picture.isNull())
        picture = drawEdge(kind, coat, segment.translated(-segment.center()));
    painter.drawImage(segment.center() - QPointF(edgeBox, edgeBox) / 2, picture);
}

} // namespace

void paintEdges(QPainter& painter, const BoardGeometry& geometry, const std::map<Edge, EdgeKind>& edges,
                const QRectF& rect)
{
    std::vector<std::pair<QLineF, EdgeKind>> shown;
    for (const Tile tile : filledTiles(geometry.tilesIn(rect.adjusted(-4, -4, 4, 4))))
        for (auto edge = edges.lower_bound({tile, tile}); edge != edges.end() && edge->first.first == tile; ++edge)
            if (const QLineF segment = geometry.segmentOf(edge->first); !segment.isNull())
                shown.emplace_back(segment, edge->second);
    for (const Coat coat : {Coat::Outline, Coat::Body})
        for (const auto& [segment, kind] : shown)
            paintEdge(painter, kind, coat, segment);
}

QColor colorOfEdge(EdgeKind kind)
{
    static constexpr std::array<QRgb, 4> colors{0xe4e7f2, 0xb08d57, 0x86e2ff, 0xc8642a};
    return colors[indexOf(kind)];
}

QPixmap edgeSample(EdgeKind kind)
{
    QImage picture(tilePixels, tilePixels, QImage::Format_ARGB32_Premultiplied);
    picture.fill(QColor(0x55, 0x58, 0x68));
    QPainter painter(&picture);
    for (const Coat coat : {Coat::Outline, Coat::Body})
        paintEdge(painter, kind, coat, QLineF(0, tilePixels / 2.0, tilePixels, tilePixels / 2.0));
    painter.end();
    return QPixmap::fromImage(picture.scaled(2 * picture.size()));
}

} // namespace sandtable
