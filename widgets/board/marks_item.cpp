#include "widgets/board/marks_item.h"

#include "core/base/lists.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {
namespace {

constexpr qreal smallestFigureScale = 1.4;

void paintTag(QPainter& painter, const QRectF& backing, const QString& text, const QColor& color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 20, 36, 190));
    painter.drawRoundedRect(backing, 4, 4);
    painter.setPen(color);
    painter.drawText(backing, Qt::AlignCenter, text);
}

} // namespace

MarksItem::MarksItem(Layer layer)
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(layer));
}

void MarksItem::clear()
{
    m_uncaptioned.clear();
    if (isEmpty())
        return;
    prepareGeometryChange();
    m_fills.clear();
    m_strokes.clear();
    m_figures.clear();
    m_captions.clear();
    m_bounds = {};
}

void MarksItem::addFill(Tile tile, const QColor& color)
{
    grow(geometry().rectOf(tile));
    m_fills.emplace_back(tile, color);
}

void MarksItem::addFrame(Tile tile, const QColor& color, Qt::PenStyle style)
{
    addFrame(Region{tile, tile}, color, style);
}

void MarksItem::addFrame(Region region, const QColor& color, Qt::PenStyle style)
{
    QPainterPath path;
    if (!geometry().isHex()) {
        path.addRoundedRect(geometry().rectOf(region).adjusted(0.5, 0.5, -0.5, -0.5), 1.5, 1.5);
    } else if (region.first == region.last) {
        path.addPolygon(geometry().outlineOf(region.first, 1, 0.5));
        path.closeSubpath();
    } else {
        path = geometry().outlineOf(region);
    }
    addStroke(path, color, 0.7, style);
}

void MarksItem::addEdge(Edge edge, const QColor& color)
{
    if (const QLineF segment = geometry().segmentOf(edge); !segment.isNull())
        addSegment(segment.p1(), segment.p2(), color, 2.4, Qt::SolidLine);
}

void MarksItem::addCrosshair(Tile tile, const QColor& color)
{
    addCrosshair(geometry().centreOf(tile), color);
}

void MarksItem::addCrosshair(Region footprint, const QColor& color)
{
    addCrosshair(geometry().rectOf(footprint).center(), color, footprint.width());
}

void MarksItem::addCircle(QPointF centre, qreal radius, const QColor& color)
{
    QPainterPath path;
    path.addEllipse(centre, radius, radius);
    addStroke(path, color, 0.9);
}

void MarksItem::addBang(QPointF foot, qreal scale)
{
    QPainterPath path(foot);
    path.lineTo(foot - QPointF(0, 0.1));
    path.moveTo(foot - QPointF(0, 3.6) * scale);
    path.lineTo(foot - QPointF(0, 8.5) * scale);
    addStroke(path, Qt::white, 3.4 * scale);
    addStroke(path, Qt::red, 2.2 * scale);
}

void MarksItem::addBubble(QPointF tail, const QColor& color)
{
    const QPointF middle = tail + QPointF(2.5, -3.6);
    const auto addBody = [&](const QColor& paint, qreal swell) {
        addSegment(middle - QPointF(2, 0), middle + QPointF(2, 0), paint, 4.4 + swell, Qt::SolidLine);
        addSegment(tail, middle - QPointF(1.5, 0), paint, 1 + swell, Qt::SolidLine);
    };
    addBody(QColor(0x14101c), 0.9);
    addBody(color, 0);
    for (const qreal x : {-2.0, 0.0, 2.0})
        addSegment(middle + QPointF(x, 0), middle + QPointF(x + 0.05, 0), QColor(0x14101c), 1, Qt::SolidLine);
}

void MarksItem::addCrosshair(QPointF centre, const QColor& color, int size)
{
    const qreal radius = size * tilePixels / 2.0 - 0.5;
    QPainterPath path;
    path.addEllipse(centre, radius, radius);
    for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
        path.moveTo(centre + way * (radius - 2));
        path.lineTo(centre + way * (radius + 1.5));
    }
    addStroke(path, color, 0.8);
}

void MarksItem::addArrow(std::span<const Tile> path, const QColor& color, int size)
{
    if (path.size() < 2)
        return;
    QPainterPath line(geometry().centreOf(path.front(), size));
    for (const Tile tile : path.subspan(1, path.size() - 2))
        line.lineTo(geometry().centreOf(tile, size));
    const QPointF end = geometry().centreOf(path.back(), size);
    const QLineF last(geometry().centreOf(path[path.size() - 2], size), end);
    const QPointF way = (end - last.p1()) / std::max(last.length(), geometry().stepLength());
    const QPointF across(-way.y(), way.x());
    // It stops short, to leave the last tile's figure readable.
    const QPointF tip = end - way * 4.5;
    line.lineTo(tip);
    line.moveTo(tip - way * 2.5 + across * 2.5);
    line.lineTo(tip);
    line.lineTo(tip - way * 2.5 - across * 2.5);
    addStroke(line, color, 1.2);
}

void MarksItem::addHeading(Region footprint, Tile heading, const QColor& color)
{
    const QPointF way = geometry().directionOf(heading);
    const QPointF across(-way.y(), way.x());
    const QPointF tip = geometry().rimTowards(footprint.first, heading, footprint.width()) + way * 9;
    QPainterPath path(tip - way * 3 + across * 3.2);
    path.lineTo(tip);
    path.lineTo(tip - way * 3 - across * 3.2);
    addStroke(path, ink::outline, 3);
    addStroke(path, color, 1.8);
}

void MarksItem::addDashes(Region from, Region to, const QColor& color)
{
    addSegment(geometry().rectOf(from).center(), geometry().rectOf(to).center(), color, 0.8, Qt::DashLine);
}

void MarksItem::addDashes(Tile from, Tile to, const QColor& color)
{
    addSegment(geometry().centreOf(from), geometry().centreOf(to), color, 0.8, Qt::DashLine);
}

void MarksItem::addFigure(Tile tile, const QString& text, const QColor& color)
{
    // A long text spills over its neighbours.
    grow(geometry().rectOf(tile).adjusted(-2 * tilePixels, 0, 2 * tilePixels, 0));
    m_figures.push_back({tile, text, color});
}

void MarksItem::addCaption(Tile tile, const QString& text, const QColor& color)
{
    grow(geometry().rectOf(tile).adjusted(-3 * tilePixels, -3 * tilePixels, 3 * tilePixels, 3 * tilePixels));
    m_captions.push_back({tile, text, color});
}

QStringList MarksItem::texts() const
{
    QStringList texts;
    for (const auto* list : {&m_figures, &m_captions})
        for (const Figure& figure : *list)
            texts << figure.text;
    return texts;
}

void MarksItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    const qreal scale = painter->worldTransform().m11();
    painter->setPen(Qt::NoPen);
    for (const auto& [tile, color] : m_fills) {
        if (!geometry().isHex()) {
            painter->fillRect(geometry().rectOf(tile), color);
        } else if (option->exposedRect.intersects(geometry().rectOf(tile))) {
            painter->setBrush(color);
            painter->drawConvexPolygon(geometry().outlineOf(tile));
        }
    }
    painter->setRenderHint(QPainter::Antialiasing);
    for (const Stroke& stroke : m_strokes) {
        QPen pen = stroke.pen;
        pen.setWidthF(std::max(pen.widthF(), 1 / scale));
        painter->strokePath(stroke.path, pen);
    }
    if (scale < smallestFigureScale)
        return;
    // Figures are drawn in screen pixels, where text is hinted and stays crisp.
    const QTransform toScreen = painter->worldTransform();
    painter->setWorldTransform({});
    QFont font = painter->font();
    font.setBold(true);
    font.setPixelSize(std::clamp(qRound(scale * 4.2), 9, 18));
    painter->setFont(font);
    // Without a pen, text has no bounds.
    painter->setPen(ink::pointer);
    for (const Figure& figure : m_figures) {
        if (!option->exposedRect.adjusted(-2 * tilePixels, 0, 2 * tilePixels, 0)
                 .intersects(geometry().rectOf(figure.tile)))
            continue;
        const QRectF rect = toScreen.mapRect(geometry().rectOf(figure.tile));
        const QRectF backing = painter->boundingRect(rect, Qt::AlignCenter, figure.text).adjusted(-3, 0, 3, 0);
        paintTag(*painter, backing, figure.text, figure.color);
    }
    font.setPixelSize(11);
    painter->setFont(font);
    paintCaptions(*painter, toScreen);
}

void MarksItem::paintCaptions(QPainter& painter, const QTransform& toScreen) const
{
    std::vector<QRectF> tiles =
        collected(m_uncaptioned, [&](Tile tile) { return toScreen.mapRect(geometry().rectOf(tile)); });
    for (const Figure& caption : m_captions)
        tiles.push_back(toScreen.mapRect(geometry().rectOf(caption.tile)));
    std::vector<QRectF> tags;
    // Words that cannot be read are worse than a unit that is partly covered.
    const auto harmOf = [&](const QRectF& place) {
        const auto isCovered = [&](const QRectF& other) { return other.intersects(place); };
        return std::tuple(!painter.window().contains(place.toRect()), std::ranges::count_if(tags, isCovered),
                          std::ranges::count_if(tiles, isCovered));
    };
    for (const Figure& caption : m_captions) {
        const QRectF tile = toScreen.mapRect(geometry().rectOf(caption.tile));
        const QRectF middle = painter.boundingRect(tile, Qt::AlignCenter, caption.text).adjusted(-3, 0, 3, 0);
        const qreal across = (tile.width() + middle.width()) / 2 + 1;
        const qreal down = (tile.height() + middle.height()) / 2 + 1;
        const std::array places{middle.translated(0, -down), middle.translated(0, down), middle.translated(-across, 0),
                                middle.translated(across, 0), middle.translated(0, -down - middle.height() - 1)};
        paintTag(painter, tags.emplace_back(std::ranges::min(places, {}, harmOf)), caption.text, caption.color);
    }
}

void MarksItem::addStroke(const QPainterPath& path, const QColor& color, qreal width, Qt::PenStyle style)
{
    if (path.isEmpty())
        return;
    grow(path.controlPointRect());
    m_strokes.push_back({path, QPen(color, width, style, Qt::RoundCap, Qt::RoundJoin)});
}

void MarksItem::addSegment(QPointF from, QPointF to, const QColor& color, qreal width, Qt::PenStyle style)
{
    QPainterPath path(from);
    path.lineTo(to);
    addStroke(path, color, width, style);
}

void MarksItem::grow(const QRectF& rect)
{
    prepareGeometryChange();
    // Room for a one-pixel pen at the smallest zoom.
    m_bounds |= rect.adjusted(-tilePixels, -tilePixels, tilePixels, tilePixels);
    update();
}

} // namespace sandtable
