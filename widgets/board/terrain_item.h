#pragma once

#include "core/grid/terrain.h"
#include "core/grid/tile_map.h"
#include "core/model/specs.h"
#include "widgets/board/board_item.h"

#include <QPixmap>

#include <array>
#include <map>

namespace sandtable {

/// The whole map as one item that paints cached chunks: an item for each tile would be twenty times slower.
class TerrainItem : public BoardItem {
public:
    TerrainItem();

    /// Repaints only the chunks that differ.
    void setMap(const TileMap& map, MapTheme theme);
    /// Users' own art is looked for in the folder.
    void setLegend(const Legend& legend, const QString& folder);
    const TileMap& map() const { return m_map; }
    /// The art of one terrain, for palettes and previews.
    QPixmap sampleOf(char glyph) const;

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void loadArt(MapTheme theme);
    const QPixmap& artAt(Tile tile) const;
    const QPixmap& chunk(Tile index);
    void refresh(Tile tile);
    bool isWall(Tile tile) const { return !m_map.contains(tile) || m_map.glyphAt(tile) == wallGlyph; }

    TileMap m_map;
    std::optional<std::pair<Legend, QString>> m_legend;
    std::map<char, QRgb> m_fittingColors;
    std::optional<MapTheme> m_theme;
    std::array<QPixmap, 4> m_floors;
    std::array<QPixmap, 2> m_walls;
    std::array<QPixmap, 2> m_faces;
    /// Drawn over the floor, by glyph.
    std::map<char, QPixmap> m_fittings;
    std::map<Tile, QPixmap> m_chunks;
    /// One pixel to a tile, for when the art would be too small to read.
    QImage m_overview;
    QRgb m_floorColor = 0;
    QRgb m_wallColor = 0;
};

} // namespace sandtable
