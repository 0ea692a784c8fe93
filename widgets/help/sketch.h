#pragma once

#include "core/battle/battle.h"
#include "widgets/board/marks_item.h"
#include "widgets/board/shields_item.h"
#include "widgets/board/tints.h"
#include "widgets/board/unit_item.h"

#include <QGraphicsScene>

namespace sandtable {

/// A row of three tiles, drawn by the boards' own items, to show what one mark looks like.
class Sketch {
public:
    static constexpr Tile left{0, 1};
    static constexpr Tile middle{1, 1};
    static constexpr Tile right{2, 1};

    /// The members of an encounter's `map`, which is three tiles wide and two high. The upper row is only headroom.
    explicit Sketch(std::string_view map);

    /// With the health of its look. `side` picks the colour and the sprite.
    void addUnit(Tile tile, std::string_view side, UnitLook look = {.at = {}, .showsHealth = false});
    void addTint(const Tint& tint, std::initializer_list<Tile> tiles);
    /// As it rises from a unit.
    void addRisingText(Tile tile, const QString& text, const QColor& color);
    /// From the left tile to the right one.
    void addSightLine();
    void addShields(Tile tile, ShieldsItem::Weight weight);
    MarksItem& marks() const { return *m_marks; }
    QPointF centreOf(Tile tile) const { return m_marks->geometry().centreOf(tile); }

    QPixmap picture(qreal pixelRatio);

private:
    ScenarioPtr m_scenario;
    QGraphicsScene m_scene;
    MarksItem* m_marks = new MarksItem(Layer::Marks);
};

/// Of a sketch, and of every other picture in the legend.
inline constexpr QSize sketchSize(144, 76);
/// A unit of that side, as the legend draws them.
UnitArt sketchArt(std::string_view side);

} // namespace sandtable
