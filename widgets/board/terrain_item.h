#pragma once

#include "widgets/board/board_item.h"
#include "widgets/board/chunk_cache.h"
#include "widgets/board/ground_art.h"
#include "widgets/board/height_art.h"
#include "widgets/board/linked_ground.h"
#include "widgets/board/tile_raster.h"

namespace sandtable {

/// The whole map as one item that paints cached chunks: an item for each tile would be twenty times slower.
class TerrainItem : public BoardItem {
public:
    TerrainItem();

    /// Repaints only the chunks that differ.
    void setMap(const TileMap& map, MapTheme theme);
    /// Users' own art is looked for in the folder.
    void setLegend(const Legend& legend, const QString& folder);
    /// Heights are drawn over it.
    void setLinkedGround(LinkedGround ground);
    const TileMap& map() const { return m_map; }
    /// The art of one terrain, for palettes and previews.
    QPixmap sampleOf(char glyph) const { return m_ground.sampleOf(glyph); }

    QRectF boundingRect() const override { return geometry().boundsOf(m_map); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void reshape() override { m_theme.reset(); }
    void refreshAll();
    void refreshChanges(const TileMap& old);
    void refresh(Tile tile);
    void forgetAround(Tile tile);
    void paintGround(QPainter& painter, const QRect& rect);
    void paintHeights(QPainter& painter, const QRect& rect);
    void paintLevels(QPainter& painter, const QRectF& exposed) const;

    TileMap m_map;
    std::optional<std::pair<Legend, QString>> m_legend;
    std::optional<MapTheme> m_theme;
    GroundArt m_ground;
    HeightArt m_heights;
    LinkedGround m_linked;
    /// With the heights, unless those must go over linked ground.
    ChunkCache m_chunks;
    ChunkCache m_heightChunks;
    /// For when the art would be too small to read.
    TileRaster m_overview;
};

} // namespace sandtable
