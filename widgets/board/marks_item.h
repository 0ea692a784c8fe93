#pragma once

#include "core/rules/perception/sight.h"
#include "widgets/board/board_item.h"

#include <QPainterPath>
#include <QPen>

#include <span>
#include <vector>

namespace sandtable {

namespace ink {
inline constexpr QColor clear(0x7d, 0xf0, 0x9b);
inline constexpr QColor blocked(0xff, 0x62, 0x55);
inline constexpr QColor choice(0xff, 0xd1, 0x5c);
inline constexpr QColor pointer(0xff, 0xff, 0xff);
inline constexpr QColor question(0xd9, 0xa0, 0xff);
inline constexpr QColor ability(0x7f, 0xf0, 0xff);
inline constexpr QColor impending(0xff, 0x9a, 0x3c);
inline constexpr QColor shield(0x9f, 0xdc, 0xff);
inline constexpr QColor flanked(0xff, 0xc8, 0x2e);
inline constexpr QColor outline(0x14, 0x10, 0x1c);
} // namespace ink

/// The tiles that a unit fills.
inline Region regionOf(const World& world, UnitId unit)
{
    return regionOf(world.tileOf(unit), world.sizeOf(unit));
}

/// Lines, frames and figures drawn over the board. The board's art is the same in both themes, and so is their ink.
class MarksItem : public BoardItem {
public:
    explicit MarksItem(Layer layer);

    void clear();
    bool isEmpty() const { return m_fills.empty() && m_strokes.empty() && m_figures.empty() && m_captions.empty(); }

    void addFill(Tile tile, const QColor& color);
    void addFrame(Tile tile, const QColor& color, Qt::PenStyle style = Qt::SolidLine);
    void addFrame(Region region, const QColor& color, Qt::PenStyle style = Qt::SolidLine);
    /// A thick stroke along the side that two tiles share.
    void addEdge(Edge edge, const QColor& color);
    void addCrosshair(Tile tile, const QColor& color);
    void addCrosshair(Region footprint, const QColor& color);
    /// Round a footprint of that size.
    void addCrosshair(QPointF centre, const QColor& color, int size = 1);
    void addCross(QPointF centre, const QColor& color);
    void addCircle(QPointF centre, qreal radius, const QColor& color);
    /// A red exclamation mark that stands on the point.
    void addBang(QPointF foot, qreal scale);
    /// A speech bubble whose tail is on the point.
    void addBubble(QPointF tail, const QColor& color);
    /// Through the middle of a footprint of that size, whose top left follows the path.
    void addArrow(std::span<const Tile> path, const QColor& color, int size = 1);
    /// A bold arrowhead just outside a footprint, that points away from it.
    void addHeading(Region footprint, Tile heading, const QColor& color);
    void addDashes(Region from, Region to, const QColor& color);
    void addDashes(Tile from, Tile to, const QColor& color);
    /// A short text in the middle of a tile.
    void addFigure(Tile tile, const QString& text, const QColor& color);
    /// A few words just above a tile, or wherever near it they cover no other caption.
    void addCaption(Tile tile, const QString& text, const QColor& color);
    void keepCaptionsOff(Tile tile) { m_uncaptioned.push_back(tile); }
    /// Green as far as it is clear, then red. In detail, it also marks each tile it crosses, each blocker,
    /// what it passes over and the cover that it meets.
    void addSightLine(const Grid& grid, const SightLine& line, bool inDetail);
    /// Those of the figures, and then of the captions.
    QStringList texts() const;

    QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    struct Stroke {
        QPainterPath path;
        QPen pen;
    };
    struct Figure {
        Tile tile;
        QString text;
        QColor color;
    };

    void reshape() override { clear(); }
    void addStroke(const QPainterPath& path, const QColor& color, qreal width, Qt::PenStyle style = Qt::SolidLine);
    void addSegment(QPointF from, QPointF to, const QColor& color, qreal width, Qt::PenStyle style);
    void addSightDetails(const Grid& grid, const SightLine& line);
    /// Crossed out if it stops the line, and otherwise only picked out.
    void addObstacle(const Grid& grid, const SightBlocker& obstacle, bool stopsLine);
    void paintCaptions(QPainter& painter, const QTransform& toScreen) const;
    void grow(const QRectF& rect);

    std::vector<std::pair<Tile, QColor>> m_fills;
    std::vector<Stroke> m_strokes;
    std::vector<Figure> m_figures;
    std::vector<Figure> m_captions;
    std::vector<Tile> m_uncaptioned;
    QRectF m_bounds;
};

} // namespace sandtable
