#pragma once

#include "widgets/art/map_art.h"
#include "widgets/board/board_geometry.h"

namespace sandtable {

/// A linked Tiled map's own art, to go over the built-in terrain. It leaves out each tile that the encounter has as
/// another terrain than the map, so that the board never looks other than it plays.
class LinkedGround {
public:
    LinkedGround() = default;
    /// `map` is the encounter's, as a battle has left it.
    LinkedGround(const Encounter& encounter, const TileMap& map, const QString& folder);

    bool isEmpty() const { return m_runs.isEmpty(); }
    void paint(QPainter& painter, const QRectF& exposed) const;

    bool operator==(const LinkedGround&) const = default;

private:
    void paintSquares(QPainter& painter, const QRectF& exposed) const;
    void paintHexes(QPainter& painter, const QRectF& exposed) const;

    BoardGeometry m_geometry;
    std::shared_ptr<const MapArt> m_art;
    /// From a tile of the encounter to the same one of the picture.
    QPoint m_shift;
    /// The runs of tiles that are shown: down the columns if those are shifted, and otherwise along the rows.
    QList<QRect> m_runs;
};

} // namespace sandtable
