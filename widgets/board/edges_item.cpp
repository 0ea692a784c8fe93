#include "widgets/board/edges_item.h"

#include "widgets/board/edge_painting.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {

EdgesItem::EdgesItem()
    : m_chunks([this](QPainter& painter, const QRect& rect) { paintEdges(painter, geometry(), m_edges, rect); })
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(Layer::Edges));
}

void EdgesItem::setMap(const TileMap& map)
{
    const QRectF bounds = geometry().boundsOf(map);
    if (bounds == m_bounds && map.edges == m_edges)
        return;
    prepareGeometryChange();
    if (std::exchange(m_bounds, bounds) != bounds)
        m_chunks.clear();
    std::vector<std::pair<Edge, EdgeKind>> changes;
    std::ranges::set_symmetric_difference(m_edges, map.edges, std::back_inserter(changes));
    for (const auto& [edge, kind] : changes)
        if (map.contains(edge.first))
            m_chunks.forget(geometry().rectOf(Region{edge.first - Tile{1, 1}, edge.first + Tile{1, 1}}));
    m_edges = map.edges;
    m_lines.clear();
    update();
}

void EdgesItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    if (painter->deviceTransform().m11() < smallestArtScale)
        paintAsLines(*painter);
    else
        m_chunks.paint(*painter, option->exposedRect, boundingRect());
}

void EdgesItem::paintAsLines(QPainter& painter)
{
    if (m_lines.empty())
        for (const auto& [edge, kind] : m_edges)
            m_lines[kind] << geometry().segmentOf(edge);
    for (const auto& [kind, lines] : m_lines) {
        painter.setPen(QPen(colorOfEdge(kind), 0));
        painter.drawLines(lines);
    }
}

} // namespace sandtable
