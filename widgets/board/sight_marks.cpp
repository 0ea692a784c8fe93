#include "widgets/board/marks_item.h"

namespace sandtable {
namespace {

QColor faded(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

// Where the obstacle is: on its tile, or on the side or corner between two.
QPointF placeOfObstacle(const BoardGeometry& geometry, const Grid& grid, const SightBlocker& obstacle)
{
    const QPointF centre = geometry.centreOf(grid.tileAt(obstacle.cell));
    const bool isBetween = obstacle.kind == Obstacle::Kind::Edge || obstacle.kind == Obstacle::Kind::Diagonal;
    return isBetween ? (centre + geometry.centreOf(grid.tileAt(obstacle.other))) / 2 : centre;
}

// The share of a blocked line that comes before its first blocker.
qreal clearPartOf(const BoardGeometry& geometry, const Grid& grid, const SightLine& line, const QLineF& whole)
{
    if (line.blockers.empty() || whole.isNull())
        return 0;
    const SightBlocker& first = line.blockers.front();
    if (first.kind == Obstacle::Kind::Edge || first.kind == Obstacle::Kind::Diagonal) {
        const QPointF way = whole.p2() - whole.p1();
        const qreal along = QPointF::dotProduct(placeOfObstacle(geometry, grid, first) - whole.p1(), way);
        return std::clamp(along / QPointF::dotProduct(way, way), 0.0, 1.0);
    }
    const auto before = std::ranges::find(line.between, first.cell) - line.between.begin();
    return (static_cast<qreal>(before) + 0.5) / static_cast<qreal>(line.between.size() + 1);
}

} // namespace

void MarksItem::addSightLine(const Grid& grid, const SightLine& line, bool inDetail)
{
    const QLineF whole(geometry().centreOf(grid.tileAt(line.from)), geometry().centreOf(grid.tileAt(line.to)));
    const int alpha = inDetail ? 255 : 170;
    const qreal width = inDetail ? 0.8 : 0.4;
    const qreal clearPart = line.clear ? 1 : clearPartOf(geometry(), grid, line, whole);
    if (!line.clear)
        addSegment(whole.pointAt(clearPart), whole.p2(), faded(ink::blocked, alpha), width, Qt::DotLine);
    addSegment(whole.p1(), whole.pointAt(clearPart), faded(line.clear || inDetail ? ink::clear : ink::blocked, alpha),
               width, Qt::SolidLine);
    if (line.leans)
        for (const QPointF end : {whole.p1(), whole.p2()})
            addCircle(end, inDetail ? 1.6 : 0.6, faded(ink::clear, alpha));
    if (inDetail)
        addSightDetails(grid, line);
}

void MarksItem::addSightDetails(const Grid& grid, const SightLine& line)
{
    QPainterPath crossed;
    for (const Cell cell : line.between) {
        crossed.addPolygon(geometry().outlineOf(grid.tileAt(cell), 1, 2));
        crossed.closeSubpath();
    }
    addStroke(crossed, faded(ink::pointer, 110), 0.35);
    for (const SightBlocker& blocker : line.blockers)
        addObstacle(grid, blocker, true);
    for (const SightBlocker& passed : line.overlooked)
        addObstacle(grid, passed, false);
    if (line.clear && line.shield.cover != Cover::None)
        addEdge(Edge::between(grid.tileAt(line.shield.cell), grid.tileAt(line.shield.beyond)), faded(ink::shield, 200));
}

void MarksItem::addObstacle(const Grid& grid, const SightBlocker& obstacle, bool stopsLine)
{
    const QColor color = stopsLine ? ink::blocked : ink::clear;
    const Tile tile = grid.tileAt(obstacle.cell);
    const QPointF place = placeOfObstacle(geometry(), grid, obstacle);
    if (obstacle.kind == Obstacle::Kind::Edge)
        addEdge(Edge::between(tile, grid.tileAt(obstacle.other)), faded(color, 170));
    else if (obstacle.kind == Obstacle::Kind::Diagonal)
        addCircle(place, 4.6, color);
    else
        addFrame(tile, color, stopsLine ? Qt::SolidLine : Qt::DotLine);
    if (stopsLine)
        addCross(place, color);
}

void MarksItem::addCross(QPointF centre, const QColor& color)
{
    for (const QPointF arm : {QPointF(3, 3), QPointF(-3, 3)})
        addSegment(centre - arm, centre + arm, color, 1.1, Qt::SolidLine);
}

} // namespace sandtable
