#pragma once

#include "widgets/board/board_item.h"
#include "widgets/board/chunk_cache.h"

namespace sandtable {

/// A map's thin walls, low walls, windows and doors. They stand over the tints of overlays, which end at them.
class EdgesItem : public BoardItem {
public:
    EdgesItem();

    /// Repaints only the chunks that differ.
    void setMap(const TileMap& map);

    QRectF boundingRect() const override { return m_edges.empty() ? QRectF() : m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void reshape() override { m_bounds = {}; }
    void paintAsLines(QPainter& painter);

    std::map<Edge, EdgeKind> m_edges;
    QRectF m_bounds;
    ChunkCache m_chunks;
    /// For when the art would be too small to read. They are found when first needed.
    std::map<EdgeKind, QList<QLineF>> m_lines;
};

} // namespace sandtable
