#pragma once

#include "core/model/ability_specs.h"
#include "widgets/art/art.h"
#include "widgets/board/board_item.h"

namespace sandtable {

/// How a unit looks at one instant.
struct UnitLook {
    /// In the scene: the geometry's `cornerOf` its tile.
    QPointF at;
    int healthLeft = 1;
    int health = 1;
    /// From 0, standing, to 1, grey with its "KO".
    qreal fallen = 0;
    /// From 0 to 1.
    qreal flash = 0;
    QColor flashColor = Qt::white;
    bool facesLeft = false;
    bool isActive = false;
    bool isSelected = false;
    bool showsHealth = true;
    bool hasHealthOverhead = false;
    KnockOutLook knockOut = {};
    /// From 0, face up, to 1, face down.
    qreal turnedDown = 0;
    /// Only the back of its card may be seen.
    bool isSecret = false;
    /// Less than 1 for a unit that has yet to arrive.
    qreal presence = 1;
    std::vector<StatusIcon> statuses = {};
    bool canBeRevived = false;
    std::vector<Gauge> gauges = {};
    /// The side of the square of tiles that it fills.
    int size = 1;
    /// Marked at its feet; nothing where facing does not matter.
    Tile heading = {};
    bool flies = false;

    bool operator==(const UnitLook&) const = default;
};

class UnitItem : public BoardItem {
public:
    void setArt(const UnitArt& art);
    const UnitLook& look() const { return m_look; }
    void setLook(const UnitLook& look);

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    /// In its own coordinates: the square of its sprite.
    QRectF body() const;
    bool isAloft() const { return m_look.flies && m_look.fallen < 1; }
    void paintFooting(QPainter& painter) const;
    void paintHeading(QPainter& painter) const;
    void paintVitals(QPainter& painter) const;
    void paintGauges(QPainter& painter) const;
    void paintKnockOut(QPainter& painter) const;
    void paintBadges(QPainter& painter) const;
    void paintSprite(QPainter& painter) const;
    void paintSelection(QPainter& painter) const;

    UnitArt m_art;
    /// The sprite in its side's colour, drawn round it as an outline.
    QPixmap m_rim;
    UnitLook m_look;
};

} // namespace sandtable
