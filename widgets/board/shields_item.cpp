#include "widgets/board/shields_item.h"

#include "widgets/board/marks_item.h"

#include <QPainter>
#include <QPixmapCache>
#include <QStyleOptionGraphicsItem>

namespace sandtable {
namespace {

constexpr qreal smallestShieldScale = 1;
constexpr QSizeF shieldSize(5.4, 6.2);

// In a box of `shieldSize`.
QPainterPath shieldShape()
{
    QPainterPath path({2.7, 0.4});
    path.lineTo(5, 1.1);
    path.cubicTo({5, 3.8}, {4.4, 4.9}, {2.7, 5.8});
    path.cubicTo({1, 4.9}, {0.4, 3.8}, {0.4, 1.1});
    path.closeSubpath();
    return path;
}

// A reach can have hundreds, which would be slow to draw as curves.
QPixmap shieldPicture(Cover cover, const QColor& color, qreal scale)
{
    const QSize size = (shieldSize * scale).toSize();
    const QString key = QString("shield %1 %2 %3").arg(indexOf(cover)).arg(color.rgb()).arg(size.height());
    QPixmap picture;
    if (QPixmapCache::find(key, &picture))
        return picture;
    picture = QPixmap(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(size.width() / shieldSize.width(), size.height() / shieldSize.height());
    painter.setPen(QPen(ink::outline, 0.8));
    painter.setBrush(ink::outline);
    painter.drawPath(shieldShape());
    painter.translate(0.4, 0.45);
    painter.scale(0.85, 0.85);
    painter.strokePath(shieldShape(), QPen(color, 0.55));
    painter.setClipRect(QRectF(0, 0, shieldSize.width() / (cover == Cover::Full ? 1 : 2), shieldSize.height()));
    painter.fillPath(shieldShape(), color);
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
}

} // namespace

ShieldsItem::ShieldsItem(Layer layer)
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(layer));
}

void ShieldsItem::clear()
{
    if (m_marks.empty())
        return;
    prepareGeometryChange();
    m_marks.clear();
    m_bounds = {};
}

void ShieldsItem::add(const Grid& grid, Footprint print, Weight weight, Tile heading)
{
    const Tile tile = grid.tileAt(print.at);
    if (!grid.hasCover() || !grid.contains(tile) || !grid.contains(tile + Tile{print.size - 1, print.size - 1}))
        return;
    for (std::size_t side = 0; side < grid.lattice().sides().size(); ++side) {
        const Cover cover = shieldOn(grid, print, side).cover;
        if (cover == Cover::None)
            continue;
        prepareGeometryChange();
        m_marks.push_back({tile, print.size, side, cover, weight, signsOf(grid.lattice().sides()[side]) == heading});
        m_bounds |= geometry().rectOf(tile, print.size).adjusted(-4, -4, 4, 4);
    }
}

void ShieldsItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    const qreal scale = painter->deviceTransform().m11();
    if (scale < smallestShieldScale)
        return;
    for (const Mark& mark : m_marks) {
        const bool isFaint = mark.weight == Weight::Faint;
        const qreal share = isFaint ? 0.75 : 1;
        const QPointF outwards = geometry().directionOf(geometry().lattice().sides()[mark.side]);
        QRectF rect({}, shieldSize * share);
        rect.moveCenter(geometry().segmentOf(mark.tile, mark.side, mark.size).center() - outwards * (isFaint ? 3 : 1));
        if (mark.standsAside)
            rect.translate(QPointF(outwards.y(), -outwards.x()) * 5);
        if (!rect.intersects(option->exposedRect))
            continue;
        const QPixmap picture =
            shieldPicture(mark.cover, mark.weight == Weight::Flanked ? ink::flanked : ink::shield, scale * share);
        painter->setOpacity(isFaint ? 0.75 : 1);
        painter->drawPixmap(rect, picture, picture.rect());
    }
}

} // namespace sandtable
