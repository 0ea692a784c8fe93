#pragma once

#include "widgets/art/map_art.h"
#include "widgets/board/board_item.h"


namespace sandtable {

/// A linked Tiled map's own art, over the built-in terrain. It leaves out each tile that the encounter has as another
/// terrain than the map, so that the board never looks other than it plays.
class MapArtItem : public BoardItem {
public:
    MapArtItem();

    /// `map` is the encounter's, as a battle has left it.
    void setMap(const Encounter& encounter, const TileMap& map, const QString& folder);

    QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    std::shared_ptr<const MapArt> m_art;
    /// From a tile of the encounter to the same one of the picture.
    QPoint m_shift;
    /// The runs of tiles that are shown, each one tile high.
    QList<QRect> m_runs;
    QRectF m_bounds;
};

} // namespace sandtable
