#include "widgets/board/linked_ground.h"

#include "core/model/board.h"
#include "core/model/owner.h"

#include <QPainter>

namespace sandtable {
namespace {

QList<QRect> runsShown(const MapArt& art, const Legend& legend, const TileMap& map, Tile origin)
{
    const bool isByColumn = art.tiling.lattice().shiftsColumns();
    QList<QRect> runs;
    for (int index = 0; index < map.width() * map.height(); ++index) {
        const Tile tile = isByColumn ? Tile{index / map.height(), index % map.height()}
                                     : Tile{index % map.width(), index / map.width()};
        if (!art.shows(origin + tile, legend.at(map, tile).name))
            continue;
        const QPoint at(tile.x, tile.y);
        if (!runs.isEmpty() && runs.back().bottomRight() == at - (isByColumn ? QPoint(0, 1) : QPoint(1, 0)))
            runs.back().setBottomRight(at);
        else
            runs << QRect(at, at);
    }
    return runs;
}

} // namespace

LinkedGround::LinkedGround(const Encounter& encounter, const TileMap& map, const QString& folder)
    : m_geometry(latticeOf(encounter))
{
    const tiled::Link link = tiled::linkOf(encounter);
    const QString path = link.art ? pathOfLinkedMap(link, folder) : QString();
    m_art = path.isEmpty() ? nullptr : mapArtOf(path, link);
    if (!m_art || m_art->picture.isNull()
        || tiled::latticeFrom(m_art->tiling.lattice(), link.origin - m_art->origin) != m_geometry.lattice())
        return;
    m_runs = runsShown(*m_art, legendOf(encounter), map, link.origin);
    m_shift = QPoint(link.origin.x - m_art->origin.x, link.origin.y - m_art->origin.y);
}

void LinkedGround::paint(QPainter& painter, const QRectF& exposed) const
{
    if (isEmpty())
        return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          painter.deviceTransform().m11() * m_geometry.pitch().width() < m_art->tiling.pitch().x);
    if (m_geometry.isHex())
        paintHexes(painter, exposed);
    else
        paintSquares(painter, exposed);
    painter.restore();
}

void LinkedGround::paintSquares(QPainter& painter, const QRectF& exposed) const
{
    const qreal side = m_art->tiling.pitch().x;
    for (const QRect& run : m_runs)
        if (const QRectF target = m_geometry.rectOf(regionOf(run)); target.intersects(exposed))
            painter.drawImage(target, m_art->picture,
                              QRectF(QPointF(run.topLeft() + m_shift) * side, QSizeF(run.size()) * side));
}

// The picture is stretched so that the centres of its hexes are the board's.
void LinkedGround::paintHexes(QPainter& painter, const QRectF& exposed) const
{
    const QPointF firstCentre = m_geometry.centreOf(Tile{-m_shift.x(), -m_shift.y()});
    QBrush brush(m_art->picture);
    brush.setTransform(QTransform::fromTranslate(firstCentre.x(), firstCentre.y())
                           .scale(m_geometry.pitch().width() / m_art->tiling.pitch().x,
                                  m_geometry.pitch().height() / m_art->tiling.pitch().y)
                           .translate(-m_art->tiling.centreOf({}).x, -m_art->tiling.centreOf({}).y));
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    const Region shown = m_geometry.tilesIn(exposed);
    for (const QRect& run : m_runs)
        if (const QRect part = run & QRect(shown.first.x, shown.first.y, shown.width(), shown.height());
            !part.isEmpty())
            painter.drawPolygon(m_geometry.outlineOfRun({part.x(), part.y()}, part.width() * part.height()));
}

} // namespace sandtable
