#include "widgets/battle/view/tint_item.h"

#include "widgets/board/marks_item.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {
namespace {

// In screen pixels, where text stays crisp. All are one size, and none is drawn unless the widest fits.
void paintTintFigures(QPainter& painter, const Tinting& tinting, Region exposed)
{
    constexpr int smallest = 8;
    const BoardGeometry geometry(tinting.lattice);
    const QTransform toScreen = painter.worldTransform();
    const qreal room = toScreen.mapRect(geometry.rectOf(Tile{})).width() * (geometry.isHex() ? 0.8 : 0.9) - 1;
    QString widest;
    for (const auto& [tile, tinted] : tinting.tiles)
        widest = tinted.figure.size() > widest.size() ? tinted.figure : widest;
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(std::clamp(qRound(room * 0.42), smallest + 1, 18));
    while (font.pixelSize() >= smallest && QFontMetricsF(font).horizontalAdvance(widest) > room)
        font.setPixelSize(font.pixelSize() - 1);
    if (font.pixelSize() < smallest)
        return;
    painter.setWorldTransform({});
    painter.setFont(font);
    for (const auto& [tile, tinted] : tinting.tiles) {
        if (!exposed.contains(tile))
            continue;
        painter.setPen(qGray(tinted.color.rgb()) > 130 ? ink::outline : ink::pointer);
        painter.drawText(toScreen.mapRect(geometry.rectOf(tile)), Qt::AlignCenter | Qt::TextDontClip, tinted.figure);
    }
}

} // namespace

TintItem::TintItem()
{
    setFlag(ItemUsesExtendedStyleOption);
}

void TintItem::setTinting(std::optional<Tinting> tinting)
{
    m_tinting = std::move(tinting);
    setVisible(m_tinting.has_value());
    if (!m_tinting)
        return;
    setZValue(zOf(m_tinting->coversUnits ? Layer::Marks : Layer::Edges) - 0.1);
    prepareGeometryChange();
    m_colors = TileRaster(BoardGeometry(m_tinting->lattice), m_tinting->extent);
    forEachTileIn(regionOf(m_colors.extent()), m_colors.extent(),
                  [this](Tile tile) { m_colors.set(tile, qPremultiply(qRgba(10, 8, 24, 130))); });
    for (const auto& [tile, tinted] : m_tinting->tiles)
        m_colors.set(tile, qPremultiply(tinted.color.rgba()));
    update();
}

void TintItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    if (!m_tinting)
        return;
    const BoardGeometry geometry(m_tinting->lattice);
    const Region exposed = geometry.tilesIn(option->exposedRect);
    m_colors.paint(*painter, option->exposedRect);
    QBrush hatching(QColor(40, 36, 52, 110), Qt::BDiagPattern);
    hatching.setTransform(painter->worldTransform().inverted());
    painter->setPen(Qt::NoPen);
    painter->setBrush(hatching);
    for (const auto& [tile, tinted] : m_tinting->tiles)
        if (tinted.isFlagged && exposed.contains(tile))
            painter->drawConvexPolygon(geometry.outlineOf(tile));
    if (m_tinting->present) {
        for (const auto& [color, width] : {std::pair(ink::outline, 5), std::pair(ink::pointer, 2)}) {
            QPen pen(color, width);
            pen.setCosmetic(true);
            painter->strokePath(geometry.outlineOf(*m_tinting->present), pen);
        }
    }
    paintTintFigures(*painter, *m_tinting, exposed);
}

} // namespace sandtable
