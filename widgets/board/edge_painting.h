#pragma once

#include "widgets/board/board_geometry.h"

#include <QPixmap>

// Thin walls, low walls, windows and doors, as pixel art.
namespace sandtable {

/// Those that reach into that part of the scene.
void paintEdges(QPainter& painter, const BoardGeometry& geometry, const std::map<Edge, EdgeKind>& edges,
                const QRectF& rect);
/// For when the art would be too small to read.
QColor colorOfEdge(EdgeKind kind);
/// For palettes.
QPixmap edgeSample(EdgeKind kind);

} // namespace sandtable
