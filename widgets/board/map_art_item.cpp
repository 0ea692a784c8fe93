#include "widgets/board/map_art_item.h"

#include "core/model/owner.h"
#include "widgets/board/board_geometry.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable {
namespace {

QList<QRect> runsShown(const MapArt& art, const Legend& legend, const TileMap& map, Tile origin)
{
    QList<QRect> runs;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            if (!art.shows(origin + Tile{x, y}, legend.at(map, {x, y}).name))
                continue;
            if (!runs.isEmpty() && runs.back().topRight() == QPoint(x - 1, y))
                runs.back().setRight(x);
            else
                runs << QRect(x, y, 1, 1);
        }
    }
    return runs;
}

QRectF scaled(const QRect& tiles, int side)
{
    return QRect(tiles.topLeft() * side, tiles.size() * side);
}

} // namespace

MapArtItem::MapArtItem()
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(Layer::Terrain));
}

void MapArtItem::setMap(const Encounter& encounter, const TileMap& map, const QString& folder)
{
    const tiled::Link link = tiled::linkOf(encounter);
    const QString path = link.art ? pathOfLinkedMap(link, folder) : QString();
    std::shared_ptr<const MapArt> art = path.isEmpty() ? nullptr : mapArtOf(path, link.mapping);
    const bool hasPicture = art && !art->picture.isNull();
    const QList<QRect> runs = hasPicture ? runsShown(*art, legendOf(encounter), map, link.origin) : QList<QRect>();
    const QPoint shift = hasPicture ? QPoint(link.origin.x - art->origin.x, link.origin.y - art->origin.y) : QPoint();
    if (art == m_art && runs == m_runs && shift == m_shift)
        return;
    prepareGeometryChange();
    m_art = std::move(art);
    m_runs = runs;
    m_shift = shift;
    m_bounds = {};
    for (const QRect& run : m_runs)
        m_bounds |= scaled(run, tilePixels);
    update();
}

void MapArtItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    if (m_runs.isEmpty())
        return;
    const int cellPixels = m_art->picture.width() / m_art->columns;
    painter->setRenderHint(QPainter::Antialiasing, false);
    painter->setRenderHint(QPainter::SmoothPixmapTransform, painter->deviceTransform().m11() * tilePixels < cellPixels);
    for (const QRect& run : std::as_const(m_runs))
        if (const QRectF target = scaled(run, tilePixels); target.intersects(option->exposedRect))
            painter->drawImage(target, m_art->picture, scaled(run.translated(m_shift), cellPixels));
}

} // namespace sandtable
