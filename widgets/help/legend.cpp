#include "widgets/help/legend.h"

#include "core/lab/findings/findings.h"
#include "widgets/art/conversions.h"
#include "widgets/battle/effects/screen_feedback.h"
#include "widgets/battle/panels/timeline_slider.h"
#include "widgets/battle/panels/turn_card.h"
#include "widgets/board/ghost_item.h"
#include "widgets/help/sketch.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr std::string_view openGround = R"("rows": ["...", "..."])";
constexpr std::string_view thirdSide = "others";

class LegendArtist {
public:
    explicit LegendArtist(qreal pixelRatio)
        : m_pixelRatio(pixelRatio)
    {
    }

    std::vector<LegendEntry> units() const;
    std::vector<LegendEntry> tiles() const;
    std::vector<LegendEntry> choices() const;
    std::vector<LegendEntry> orders() const;
    std::vector<LegendEntry> positions() const;
    std::vector<LegendEntry> cards() const;

private:
    static constexpr Tile left = Sketch::left;
    static constexpr Tile middle = Sketch::middle;
    static constexpr Tile right = Sketch::right;

    QPixmap onBoard(const std::function<void(Sketch&)>& draw, std::string_view map = openGround) const
    {
        Sketch sketch(map);
        draw(sketch);
        return sketch.picture(m_pixelRatio);
    }

    /// With a unit of the party on the left, and one of the foes on the right.
    QPixmap between(const std::function<void(Sketch&)>& draw, std::string_view map = openGround) const
    {
        return onBoard(
            [&](Sketch& sketch) {
                sketch.addUnit(left, partySide);
                sketch.addUnit(right, foesSide);
                draw(sketch);
            },
            map);
    }

    /// From the left, with the first of the party and the others of the foes.
    QPixmap ofUnits(const std::vector<UnitLook>& looks) const
    {
        return onBoard([&](Sketch& sketch) {
            for (Tile tile = looks.size() == 1 ? middle : left; const UnitLook& look : looks) {
                sketch.addUnit(tile, &look == &looks.front() ? partySide : foesSide, look);
                tile.x += looks.size() == 2 ? 2 : 1;
            }
        });
    }

    QPixmap ofTint(const Tint& tint, std::string_view side = partySide) const
    {
        return onBoard([&](Sketch& sketch) {
            sketch.addUnit(left, side);
            sketch.addTint(tint, {middle, right});
        });
    }

    QPixmap painted(const std::function<void(QPainter&)>& paint) const
    {
        QPixmap picture(sketchSize * m_pixelRatio);
        picture.setDevicePixelRatio(m_pixelRatio);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(painter);
        painter.end();
        return picture;
    }

    QPixmap ofCards(const TurnCardLook& first, const TurnCardLook& second) const
    {
        return painted([&](QPainter& painter) {
            const QRect card(1, 1, sketchSize.width() / 2 - 3, tallTurnCard);
            paintTurnCard(painter, card, first);
            paintTurnCard(painter, card.translated(sketchSize.width() / 2, 0), second);
        });
    }

    qreal m_pixelRatio;
};

std::vector<LegendEntry> LegendArtist::units() const
{
    using Style = KnockOutLook::Style;
    return {{tr("Sides"),
             tr("A blue circle is the party and a red diamond the foes. Other sides get other colours and shapes."),
             between([](Sketch& sketch) { sketch.addUnit(middle, thirdSide); })},
            {tr("Health"), tr("Green above half, yellow above a quarter, then red."),
             ofUnits({{.at = {}, .healthLeft = 9, .health = 10},
                      {.at = {}, .healthLeft = 4, .health = 10},
                      {.at = {}, .healthLeft = 2, .health = 10}})},
            {tr("Gold triangle"), tr("It is this unit's turn."), ofUnits({{.at = {}, .isActive = true}})},
            {tr("White corners"), tr("Selected."), ofUnits({{.at = {}, .isSelected = true}})},
            {tr("Knocked out"), tr("Grey under a KO, fallen, or with an icon, as the Effects settings say."),
             ofUnits({{.at = {}, .fallen = 1},
                      {.at = {}, .fallen = 1, .knockOut = {.style = Style::Fallen}},
                      {.at = {}, .fallen = 1, .knockOut = {.style = Style::Icon}}})},
            {tr("Green cross"), tr("It can be revived."), ofUnits({{.at = {}, .fallen = 1, .canBeRevived = true}})},
            {tr("Small icons"), tr("Its statuses. Rest the pointer on it for their names."),
             ofUnits({{.at = {}, .statuses = {StatusIcon::Stars}}})},
            {tr("Upright bars or pips"), tr("Its first three resources."),
             ofUnits({{.at = {}, .gauges = {{ResourceId::Action, 1, 2}, {ResourceId::FirstOwn, 12, 20}}}})},
            {tr("Card"), tr("A face-down unit. A side that may not know it sees only the back."),
             ofUnits({{.at = {}, .turnedDown = 1}, {.at = {}, .turnedDown = 1, .isSecret = true}})},
            {tr("Faint unit"),
             tr("On the map, it arrives with a wave. In the battle, it is where a large unit would move."),
             ofUnits({{.at = {}, .presence = 0.55}})},
            {tr("Speech bubble"), tr("It would talk. The bubble is gold when it is in range or talking."),
             between([](Sketch& sketch) {
                 sketch.marks().addBubble(sketch.centreOf(left) + QPointF(2, -8), ink::pointer);
                 sketch.marks().addBubble(sketch.centreOf(right) + QPointF(0, -8), ink::choice);
             })},
            {tr("Rising figures"),
             tr("Damage is white, a critical hit red and healing green. Words name abilities, statuses and triggers."),
             between([](Sketch& sketch) {
                 sketch.addRisingText(left, "+4", ink::clear);
                 sketch.addRisingText(middle, "7", ink::pointer);
                 sketch.addRisingText(right, "14", ink::critical);
             })},
            {tr("Hearts"), tr("The hero's health, in a corner of the board."), painted([](QPainter& painter) {
                 for (int heart = 0; heart < 5; ++heart)
                     paintHeart(painter, {12 + 24 * heart, 26}, 7 - 2 * heart);
             })}};
}

std::vector<LegendEntry> LegendArtist::tiles() const
{
    return {
        {tr("Blue tiles"), tr("Where the unit can move."), ofTint(tint::reach), "showReach"},
        {tr("Tiles outlined in red"), tr("What it can strike from where it stands."), ofTint(tint::range), "showRange"},
        {tr("Dark tiles"), tr("What the selected unit cannot see."), ofTint(tint::unseen), "showSight"},
        {tr("Green line"), tr("A clear line of sight."), between(&Sketch::addSightLine), "showSight"},
        {tr("Red line and cross"), tr("A blocked line, dotted past what blocks it."),
         between(&Sketch::addSightLine, R"("rows": ["...", ".#."])"), "showSight"},
        {tr("Yellow cone"), tr("What a calm guard can see."), ofTint(tint::calmCone, foesSide), "showCones"},
        {tr("Red cone"), tr("What a hostile guard can see."), ofTint(tint::hostileCone, foesSide), "showCones"},
        {tr("Orange tiles, on the map"), tr("What the party's opponents can strike on their first turn."),
         ofTint(tint::threat, foesSide), "showThreat"},
        {tr("Green area"), tr("A start zone, in which a side deploys."), ofTint(tint::startZone)},
        {tr("Violet area"), tr("A zone, such as one to reach or hold."), ofTint(tint::goalZone)},
        {tr("Dashed loop, on the map"), tr("A patrol route, numbered while its unit is selected."),
         onBoard([](Sketch& sketch) {
             sketch.marks().addDashes(left, right, ink::choice);
             sketch.marks().addFigure(left, "1", ink::choice);
             sketch.marks().addFigure(right, "2", ink::choice);
         })},
        {tr("Dashed gold frame, on the map"), tr("The selected region."),
         onBoard([](Sketch& sketch) { sketch.marks().addFrame(Region{left, right}, ink::choice, Qt::DashLine); })},
        {tr("Pale unit in a dashed frame"), tr("A ghost: where an answer or a variant would move or add a unit."),
         onBoard([](Sketch& sketch) {
             sketch.addUnit(left, foesSide);
             sketch.addUnit(right, foesSide, {.at = {}, .showsHealth = false, .presence = GhostItem::presence});
             sketch.marks().addArrow(std::array{left, right}, ink::ghost);
             sketch.marks().addFrame(right, ink::ghost, Qt::DashLine);
         })},
        {tr("Unit crossed out in red"), tr("An answer or a variant would remove it."), onBoard([](Sketch& sketch) {
             sketch.addUnit(middle, foesSide);
             markRemoval(sketch.marks(), {middle, middle});
         })},
        {tr("Red to blue tiles"),
         tr("What If: with the unit there, the party does worse or better. Hatched tiles stall."),
         onBoard([](Sketch& sketch) {
             for (const Tile tile : {left, middle, right})
                 sketch.marks().addFill(tile, QColor::fromRgb(colorOfShade(0.5 * tile.x)));
         })},
        {tr("Violet to yellow tiles"), tr("A batch's heat map: the brighter, the more often it happened there."),
         onBoard([](Sketch& sketch) {
             for (const Tile tile : {left, middle, right})
                 sketch.marks().addFill(tile, tint::ofHeat(0.1 + 0.45 * tile.x));
         })}};
}

std::vector<LegendEntry> LegendArtist::choices() const
{
    const auto place = [](Sketch& sketch, Tile tile, const QColor& color) {
        sketch.marks().addFill(tile, tint::washOf(color));
        sketch.marks().addFrame(tile, color);
    };
    return {{tr("Gold arrow"), tr("The AI's next move."), onBoard([](Sketch& sketch) {
                 sketch.addUnit(left, partySide);
                 sketch.marks().addArrow(std::array{left, middle, right}, ink::choice);
                 sketch.marks().addFrame(right, ink::choice);
             }),
             "showDecision"},
            {tr("Gold crosshair"), tr("The AI's next target or, in real time, whom Space would strike."),
             between([](Sketch& sketch) {
                 sketch.marks().addDashes(left, right, ink::choice);
                 sketch.marks().addCrosshair(right, ink::choice);
             }),
             "showDecision"},
            {tr("Pale blue frames"), tr("The area of its next ability or, in real time, of one about to land."),
             between([](Sketch& sketch) {
                 sketch.marks().addFrame(middle, ink::ability);
                 sketch.marks().addFrame(right, ink::ability);
                 sketch.marks().addCrosshair(right, ink::ability);
             }),
             "showDecision"},
            {tr("Red to green tiles"), tr("Its score for ending the turn there. The best figure is gold."),
             onBoard([](Sketch& sketch) {
                 for (const Tile tile : {left, middle, right}) {
                     sketch.marks().addFill(tile, tint::ofScore(tile.x / 2.0));
                     sketch.marks().addFigure(tile, QString::number(15 * tile.x - 8),
                                              tile == right ? ink::choice : ink::figure);
                 }
             }),
             "showDecision"},
            {tr("Dotted gold frame"),
             tr("The opponent that the classic AI walks towards or passed over. A figure counts the steps to it."),
             between([](Sketch& sketch) {
                 sketch.marks().addFigure(middle, "1", ink::figure);
                 sketch.marks().addFrame(right, ink::choice, Qt::DotLine);
             }),
             "showDecision"},
            {tr("Purple frame"), tr("The tile or unit that you asked about."),
             between([](Sketch& sketch) { sketch.marks().addFrame(right, ink::question); })},
            {tr("Green tile, pale blue tile"),
             tr("With the plan open: where a unit deploys or ends an opening turn, and where it holds."),
             onBoard([&](Sketch& sketch) {
                 place(sketch, left, ink::clear);
                 place(sketch, right, ink::ability);
             })},
            {tr("Orange crosshair, red frame"), tr("With the plan open: whom it goes for, and whose reach it shuns."),
             onBoard([](Sketch& sketch) {
                 sketch.addUnit(left, foesSide);
                 sketch.addUnit(right, foesSide);
                 sketch.marks().addCrosshair(left, ink::impending);
                 sketch.marks().addFrame(right, ink::blocked);
             })}};
}

std::vector<LegendEntry> LegendArtist::orders() const
{
    return {{tr("White arrow"), tr("The move that a click would make."), onBoard([](Sketch& sketch) {
                 sketch.addUnit(left, partySide);
                 sketch.marks().addArrow(std::array{left, middle, right}, ink::pointer);
                 sketch.marks().addFrame(right, ink::pointer);
             })},
            {tr("White crosshair"), tr("The attack that a click would make."), between([](Sketch& sketch) {
                 sketch.marks().addDashes(left, right, ink::blocked);
                 sketch.marks().addCrosshair(right, ink::pointer);
             })},
            {tr("Lit tiles"), tr("Where the ability in hand can be aimed. Its area is red where it cannot be used."),
             onBoard([](Sketch& sketch) {
                 sketch.addUnit(left, partySide);
                 sketch.marks().addFill(middle, tint::aimable);
                 sketch.marks().addFill(right, tint::washOf(ink::blocked));
                 sketch.marks().addFrame(right, ink::blocked);
             })},
            {tr("Dashed orange tiles"), tr("Where the delayed ability that they name will land."),
             onBoard([](Sketch& sketch) {
                 for (const Tile tile : {left, middle, right}) {
                     sketch.marks().addFill(tile, tint::washOf(ink::impending));
                     sketch.marks().addFrame(tile, ink::impending, Qt::DashLine);
                 }
                 sketch.marks().addFigure(middle, tr("meteor"), ink::impending);
             })},
            {tr("Red ! and circle"), tr("A real-time attack is winding up, and this is its range."),
             onBoard([](Sketch& sketch) {
                 sketch.addUnit(middle, foesSide);
                 sketch.marks().addCircle(sketch.centreOf(middle), tilePixels * 1.2, ink::blocked);
                 sketch.marks().addBang(sketch.centreOf(middle) - QPointF(0, 8), 0.8);
             })},
            {tr("Arrows round a unit"), tr("The ways that it can face as its turn ends. Gold is the one on offer."),
             onBoard([](Sketch& sketch) {
                 sketch.addUnit(middle, partySide);
                 sketch.marks().addHeading({middle, middle}, {-1, 0}, ink::heading);
                 sketch.marks().addHeading({middle, middle}, {1, 0}, ink::choice);
             })}};
}

std::vector<LegendEntry> LegendArtist::positions() const
{
    constexpr std::string_view walls =
        R"("rows": ["...", "..."], "edges": {"wall": [[0, 1, 1, 1]], "lowWall": [[1, 1, 2, 1]]})";
    constexpr std::string_view openings =
        R"("rows": ["...", "..."], "edges": {"window": [[0, 1, 1, 1]], "door": [[1, 1, 2, 1]]})";
    const auto nothing = [](Sketch& /*sketch*/) { };
    return {{tr("Lighter ground"), tr("Higher ground, with a cliff at its rim. Zoom in for each tile's level."),
             onBoard(nothing, R"("rows": ["...", "..."], "heights": ["013", "013"])")},
            {tr("White line, tan stones"), tr("A thin wall, and a low wall."), onBoard(nothing, walls)},
            {tr("Blue line, orange line"), tr("A window, and a door."), onBoard(nothing, openings)},
            {tr("Full and half shields"), tr("Cover on that side. They are faint on the tiles in reach."),
             onBoard(
                 [](Sketch& sketch) {
                     sketch.addUnit(middle, partySide);
                     sketch.addShields(middle, ShieldsItem::Weight::Plain);
                 },
                 walls)},
            {tr("Yellow shields and crosshair"), tr("The target is flanked."),
             onBoard(
                 [](Sketch& sketch) {
                     sketch.addUnit(middle, foesSide);
                     sketch.addShields(middle, ShieldsItem::Weight::Flanked);
                     sketch.marks().addCrosshair(middle, ink::flanked);
                 },
                 walls)},
            {tr("Orange tiles in the reach"), tr("A zone of control, where a move must stop."),
             between([](Sketch& sketch) { sketch.addTint(tint::zoned, {middle}); })},
            {tr("Arrowhead"), tr("The way that a unit faces."), ofUnits({{.at = {}, .heading = {1, 0}}})},
            {tr("Above its shadow"), tr("It flies."), ofUnits({{.at = {}, .flies = true}})}};
}

std::vector<LegendEntry> LegendArtist::cards() const
{
    const UnitArt knight = sketchArt(partySide);
    const UnitArt goblin = sketchArt(foesSide);
    const QString ally = tr("Knight");
    const QString foe = tr("Goblin");
    return {{tr("Gold card, and a number"),
             tr("It is the gold card's turn. The number is ticks until ready, or an initiative roll."),
             ofCards({.art = knight, .name = ally, .wait = "0", .isActive = true},
                     {.art = goblin, .name = foe, .wait = "12", .healthLeft = 2, .health = 5})},
            {tr("Bright rim, small icon"), tr("The selected unit, and one with a status."),
             ofCards({.art = knight, .name = ally, .wait = "4", .isSelected = true},
                     {.art = goblin, .name = foe, .wait = "9", .status = StatusIcon::Stars})},
            {tr("Shaded portrait"),
             tr("It has acted this round, or is yet to come with a wave. In real time, the shade is its cooldown."),
             ofCards({.art = knight, .name = ally, .wait = tr("done"), .cooldown = 1},
                     {.art = goblin, .name = foe, .wait = tr("0.4 s"), .cooldown = 0.5})},
            {tr("KO, and reserve"), tr("Knocked out, and face down."),
             ofCards({.art = knight, .name = ally, .wait = {}, .knockOut = KnockOutLook()},
                     {.art = goblin, .name = "?", .wait = tr("reserve"), .isSecret = true})},
            {tr("Marks on the timeline"), tr("Above it, a knock-out on that side. Below it, a bookmark."),
             painted([&](QPainter& painter) {
                 painter.setRenderHint(QPainter::Antialiasing);
                 painter.fillPath(knight.side.outline({30, 31, 14, 14}), knight.side.color);
                 painter.fillPath(goblin.side.outline({64, 31, 14, 14}), goblin.side.color);
                 paintBookmark(painter, {100, 30, 11, 16});
             })}};
}

} // namespace

std::vector<LegendGroup> drawLegend(qreal pixelRatio)
{
    const LegendArtist artist(pixelRatio);
    return {{tr("Units"), artist.units()},
            {tr("Tiles and lines"), artist.tiles()},
            {tr("The AI's choices"), artist.choices()},
            {tr("Orders and warnings"), artist.orders()},
            {tr("Height, edges and cover"), artist.positions()},
            {tr("Turn cards and the timeline"), artist.cards()}};
}

} // namespace sandtable
