#pragma once

#include "core/grid/terrain.h"
#include "core/model/specs.h"
#include "widgets/board/tile_pixels.h"

#include <QHash>
#include <QPixmap>

#include <array>
#include <map>

namespace sandtable {

/// Paints a tile's terrain. Squares are the art as it is drawn; hexes are cut from it and given rims of their own.
class GroundArt {
public:
    void setTheme(MapTheme theme, const BoardGeometry& geometry);
    /// Users' own art is looked for in the folder.
    void setLegend(const Legend& legend, const QString& folder);

    QPixmap sampleOf(char glyph) const;
    /// For when the art would be too small to read.
    QRgb colorOf(char glyph) const;
    /// It depends on the neighbours too.
    void paint(QPainter& painter, const TileMap& map, Tile tile);

private:
    /// What is drawn over the floor.
    struct Fitting {
        QPixmap art;
        QRgb color = 0;
        /// It has no clear pixel, and so is ground rather than a thing that stands on it.
        bool isGround = false;
    };

    void paintSquare(QPainter& painter, const TileMap& map, Tile tile) const;
    /// `walls` has a bit for each side.
    QImage wallHex(unsigned variant, unsigned walls) const;
    QImage openHex(char glyph, unsigned variant, unsigned walls) const;
    QImage floorOfHex(unsigned variant) const;
    /// From 1 for a side that looks straight down the screen, to -1.
    qreal southingOf(std::size_t side) const;
    bool isLit(std::size_t side) const;

    BoardGeometry m_geometry;
    MapTheme m_theme = MapTheme::Dungeon;
    std::array<QPixmap, 4> m_floors;
    std::array<QPixmap, 2> m_walls;
    std::array<QPixmap, 2> m_faces;
    QRgb m_floorColor = 0;
    QRgb m_wallColor = 0;
    std::map<char, Fitting> m_fittings;
    /// By glyph, variant and the walls beside it.
    QHash<unsigned, QImage> m_hexes;
};

} // namespace sandtable
