#include "widgets/board/unit_item.h"

#include "core/model/limits.h"
#include "widgets/art/status_art.h"
#include "widgets/board/board_geometry.h"
#include "widgets/board/marks_item.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr QRectF tileRect(0, 0, tilePixels, tilePixels);
constexpr QRectF footBar(4, 13.5, 11.5, 2.5);
constexpr QRectF overheadBar(2.25, -4, 11.5, 2.5);
constexpr qreal smallestSpriteScale = 0.6;
// In pixels of a sprite.
constexpr qreal flightLift = 3;

} // namespace

void UnitItem::setArt(const UnitArt& art)
{
    if (art.standing.cacheKey() == m_art.standing.cacheKey() && art.side == m_art.side && art.isProp == m_art.isProp)
        return;
    m_art = art;
    m_rim = silhouette(art.standing, art.isProp ? Qt::transparent : art.side.color);
    update();
}

void UnitItem::setLook(const UnitLook& look)
{
    // A bar overhead reaches into the tile above, and must not lie under whoever stands there.
    const qreal depth = look.hasHealthOverhead ? 0.25 * look.at.y() / (limits::mapSide * tilePixels) : 0;
    setZValue(zOf(look.fallen < 1 ? Layer::Units : Layer::KnockedOut) + (look.isActive ? 0.5 : 0) + depth);
    if (look.size != m_look.size)
        prepareGeometryChange();
    if (std::exchange(m_look, look) == look)
        return;
    setPos(look.at);
    setOpacity(look.presence);
    update();
}

QRectF UnitItem::body() const
{
    return {tileRect.topLeft(), tileRect.size() * m_look.size};
}

QRectF UnitItem::boundingRect() const
{
    return body().adjusted(-7, -7 - (flightLift + 1) * m_look.size, 7, 7);
}

void UnitItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/)
{
    if (painter->worldTransform().m11() < smallestSpriteScale) {
        const QColor color = m_look.fallen < 1 ? m_art.side.color : QColor(Qt::gray);
        painter->fillRect(body(), m_look.isSelected ? ink::pointer : color);
        return;
    }
    // A card turns about its upright middle: its back narrows away, and then its face widens.
    painter->translate(body().center().x(), 0);
    painter->scale(std::max(0.05, std::abs(1 - 2 * m_look.turnedDown)), 1);
    painter->translate(-body().center().x(), 0);
    if (m_look.turnedDown > 0.5) {
        drawCard(*painter, body(), m_art, m_look.isSecret);
        paintVitals(*painter);
        paintSelection(*painter);
        return;
    }
    // A dark, half-clear body would vanish into a dark floor.
    if (m_look.fallen >= 1 && m_look.knockOut.style == KnockOutLook::Style::Fallen)
        painter->fillRect(body().adjusted(1, 2, -1, -2), QColor(255, 255, 255, 84));
    paintFooting(*painter);
    paintSprite(*painter);
    if (m_look.fallen < 1) {
        paintHeading(*painter);
        paintVitals(*painter);
    }
    if (m_look.fallen > 0 && m_look.knockOut.style != KnockOutLook::Style::Fallen)
        paintKnockOut(*painter);
    paintBadges(*painter);
    paintSelection(*painter);
}

// A large unit's plate shows the tiles that it fills, and a flier's shadow that it is off the ground.
void UnitItem::paintFooting(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_look.size > 1 && m_look.fallen < 1 && !m_art.isProp) {
        const QColor& side = m_art.side.color;
        painter.setPen(QPen(QColor(side.red(), side.green(), side.blue(), 190), 0.6));
        painter.setBrush(QColor(side.red(), side.green(), side.blue(), 44));
        painter.drawRoundedRect(body().adjusted(1, 1, -1, -1), 3, 3);
    }
    if (isAloft()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 120));
        painter.drawEllipse(QPointF(8, 12) * m_look.size, 5.0 * m_look.size, 1.6 * m_look.size);
    }
}

void UnitItem::paintHeading(QPainter& painter) const
{
    if (m_look.heading == Tile{} || m_art.isProp)
        return;
    const QPointF way = geometry().directionOf(m_look.heading);
    const QPointF across(-way.y(), way.x());
    const QPointF rim = geometry().rimTowards({}, m_look.heading, m_look.size) - geometry().cornerOf(Tile{});
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink::outline, 0.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(m_art.side.color.lighter(135));
    painter.drawPolygon(QPolygonF(QList<QPointF>{rim + way * 3.2, rim - way * 0.8 + across * 3.6, rim + way * 0.2,
                                                 rim - way * 0.8 - across * 3.6}));
}

void UnitItem::paintVitals(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    // On the top row it comes down, so as to stay on the board.
    const QRectF overhead = overheadBar.translated(0, std::max(0.0, -overheadBar.top() - m_look.at.y()));
    const qreal extra = body().width() - tilePixels;
    const QRectF bar = m_look.hasHealthOverhead ? overhead : footBar.adjusted(0, extra, extra, extra);
    if (m_look.showsHealth && m_look.turnedDown == 0 && (!m_art.isProp || m_look.healthLeft < m_look.health))
        drawHealthBar(painter, bar, m_look.healthLeft, m_look.health);
    paintGauges(painter);
    if (m_art.isProp)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0x14101c), 0.5));
    painter.setBrush(m_art.side.color);
    const qreal side = m_art.side.shape == 0 ? 4.4 : 5.4;
    painter.drawPath(m_art.side.outline({2.6 - side / 2, 13.8 + extra - side / 2, side, side}));
}

void UnitItem::paintGauges(QPainter& painter) const
{
    // More would hide the sprite. The tooltip lists them all.
    constexpr std::size_t mostGauges = 3;
    QRectF rect(-0.5, 1, 2, body().height() - 6);
    for (const Gauge& gauge : std::span(m_look.gauges).first(std::min(mostGauges, m_look.gauges.size()))) {
        drawGauge(painter, rect, gauge);
        rect.translate(1.6, 0);
    }
}

void UnitItem::paintKnockOut(QPainter& painter) const
{
    // A whole number of device pixels to a dot keeps the letters even at any zoom.
    const qreal scale = painter.deviceTransform().m11();
    const QPixmap label = knockOutLabel(m_look.knockOut);
    QRectF rect({}, QSizeF(label.size()) * std::max(1.0, std::round(scale * 0.85 * m_look.size)) / scale);
    rect.moveCenter(body().center());
    painter.setOpacity(m_look.fallen);
    drawSprite(painter, rect, label);
    painter.setOpacity(1);
}

void UnitItem::paintBadges(QPainter& painter) const
{
    constexpr std::size_t mostIcons = 3;
    QRectF rect(body().right() - 5, m_look.hasHealthOverhead ? -1 : -2, 6, 6);
    if (m_look.canBeRevived && m_look.fallen >= 1)
        drawSprite(painter, rect.adjusted(-1, 0, 0, 1), revivalArt());
    for (const StatusIcon icon : std::span(m_look.statuses).first(std::min(mostIcons, m_look.statuses.size()))) {
        drawSprite(painter, rect, statusArt(icon));
        rect.translate(0, 5);
    }
}

void UnitItem::paintSprite(QPainter& painter) const
{
    painter.save();
    painter.scale(m_look.size, m_look.size);
    painter.translate(m_look.facesLeft ? tilePixels : 0, (isAloft() ? 1 + flightLift : 1) * (m_look.fallen - 1));
    painter.scale(m_look.facesLeft ? -1 : 1, 1);
    if (m_look.fallen < 1) {
        const qreal rim =
            std::max(1.0, std::round(painter.deviceTransform().m22() / 2)) / painter.deviceTransform().m22();
        for (const QPointF offset : {QPointF(rim, 0), QPointF(-rim, 0), QPointF(0, rim), QPointF(0, -rim)})
            drawSprite(painter, tileRect.translated(offset), m_rim);
        drawSprite(painter, tileRect, m_art.standing);
    }
    if (m_look.fallen > 0 && m_look.knockOut.style == KnockOutLook::Style::Fallen) {
        painter.setOpacity(m_look.fallen / 2);
        painter.translate(tilePixels, 0);
        painter.rotate(90);
        drawSprite(painter, tileRect, tinted(m_art.standing, m_look.knockOut.tint));
    } else if (m_look.fallen > 0) {
        painter.setOpacity(m_look.fallen);
        drawSprite(painter, tileRect, m_art.knockedOut);
    }
    if (m_look.flash > 0) {
        painter.setOpacity(m_look.flash);
        drawSprite(painter, tileRect, silhouette(m_art.standing, m_look.flashColor));
    }
    painter.restore();
}

void UnitItem::paintSelection(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_look.isActive) {
        painter.setPen(QPen(QColor(0x1a1423), 0.5));
        painter.setBrush(ink::choice);
        // It keeps clear of a flier's head, and of the mark of a unit that faces up.
        const qreal lift = std::max(isAloft() ? flightLift * m_look.size : 0, m_look.heading == Tile{0, -1} ? 4.5 : 0);
        const QPolygonF marker(QList<QPointF>{{-2.8, -5}, {2.8, -5}, {0, -1.6}});
        painter.drawPolygon(marker.translated(body().center().x(), -lift));
    }
    if (!m_look.isSelected)
        return;
    painter.setPen(QPen(ink::pointer, 0.8, Qt::SolidLine, Qt::RoundCap));
    const QPolygonF corners = geometry().outlineOf(Tile{}, m_look.size).translated(-geometry().cornerOf(Tile{}));
    for (qsizetype index = 0; index < corners.size(); ++index) {
        const QLineF side(corners[index], corners[(index + 1) % corners.size()]);
        painter.drawLine(side.p1(), side.pointAt(0.2));
        painter.drawLine(side.p2(), side.pointAt(0.8));
    }
}

} // namespace sandtable
