#pragma once

#include "core/model/encounter.h"
#include "widgets/board/terrain_item.h"
#include "widgets/board/unit_item.h"

#include <QGraphicsView>

#include <optional>
#include <span>

namespace sandtable {

class EdgesItem;
class MarksItem;
class TileSetItem;

/// A map with units on it that fits its view, zooms at the pointer and pans. The battle and the editor build on it.
class BoardView : public QGraphicsView {
    Q_OBJECT

public:
    BoardView();

    /// Fits the map, and keeps it fitted until the user zooms.
    void fit();
    void zoomBy(int notches);
    /// The side of a square tile, or of a sprite, in device pixels. It is whole, so that tiles never blur or show
    /// seams.
    int tileSize() const { return m_tileSize; }
    void reveal(Tile tile);

    /// The tile under a point of the viewport, whether or not it is on the map.
    Tile tileAt(QPointF viewportPoint) const;
    /// The nearest side of that tile.
    Edge edgeAt(QPointF viewportPoint) const;
    QRectF viewportRectOf(Tile tile) const;

    const BoardGeometry& boardGeometry() const { return m_terrain->geometry(); }
    const TerrainItem& terrain() const { return *m_terrain; }
    std::size_t unitCount() const { return m_units.size(); }
    UnitItem& unitItem(std::size_t index) const { return *m_units[index]; }

protected:
    /// The scene takes the item.
    template <typename Item>
    Item* add(Item* item)
    {
        scene()->addItem(item);
        if constexpr (std::is_base_of_v<BoardItem, Item>)
            item->setGeometry(boardGeometry());
        return item;
    }

    /// Users' own terrain art is looked for in the folder.
    void setMap(const Encounter& encounter, const QString& folder) { setMap(encounter, encounter.map, folder); }
    /// With the encounter's map as a battle has left it.
    void setMap(const Encounter& encounter, const TileMap& map, const QString& folder);
    /// Makes one item for each.
    void setUnits(std::span<const UnitArt> art);
    void panBy(QPointF viewportOffset);
    /// Shown in the middle while there is no map.
    void setPlaceholder(const QString& text);

    /// Where in the scene the pointer last moved, or a button was pressed or released.
    QPointF pointerInScene() const { return m_pointer; }
    /// The way that an arrow key points.
    static std::optional<Tile> directionOf(const QKeyEvent& event);

    virtual void pressAt(Tile tile, QMouseEvent& event) = 0;
    virtual void releaseAt(Tile /*tile*/, QMouseEvent& /*event*/) { }
    /// Empty once the pointer has left the view.
    virtual void pointAt(std::optional<Tile> tile) = 0;

    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;

private:
    void zoomAt(int notches, QPointF viewportPoint);
    QPointF sceneAt(QPointF viewportPoint) const;
    Tile track(const QMouseEvent& event);
    void setLattice(Lattice lattice);
    void setTileSize(int devicePixels);
    void showZones(const Encounter& encounter);

    TerrainItem* m_terrain = nullptr;
    EdgesItem* m_edges = nullptr;
    std::vector<UnitItem*> m_units;
    TileSetItem* m_startZones = nullptr;
    TileSetItem* m_goalZones = nullptr;
    MarksItem* m_zoneNames = nullptr;
    Entries m_zones;
    QString m_placeholder;
    QPointF m_pointer;
    int m_tileSize = 0;
    bool m_staysFitted = true;
    int m_wheelRemainder = 0;
    std::optional<QPointF> m_panFrom;
};

} // namespace sandtable
