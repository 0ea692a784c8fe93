#include "widgets/board/board_view.h"

#include "core/model/board.h"
#include "core/model/owner.h"
#include "widgets/board/board_geometry.h"
#include "widgets/board/edges_item.h"
#include "widgets/board/marks_item.h"
#include "widgets/board/tile_set_item.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QMouseEvent>
#include <QScrollBar>

#include <array>

namespace sandtable {
namespace {

constexpr std::array zoomSteps{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 80, 96, 128, 192, 256};
constexpr int fitMargin = 6;
constexpr int largestFit = 96;

bool isPanGesture(const QMouseEvent& event)
{
    return event.button() == Qt::MiddleButton
        || (event.button() == Qt::LeftButton && event.modifiers().testFlag(Qt::AltModifier));
}

} // namespace

BoardView::BoardView()
{
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    m_terrain = new TerrainItem;
    scene()->addItem(m_terrain);
    m_edges = add(new EdgesItem);
    m_startZones = add(new TileSetItem(tint::startZone, Layer::Shade));
    m_goalZones = add(new TileSetItem(tint::goalZone, Layer::Shade));
    m_zoneNames = add(new MarksItem(Layer::Edges));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setViewportUpdateMode(BoundingRectViewportUpdate);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    setMouseTracking(true);
    setMinimumSize(160, 120);
}

void BoardView::fit()
{
    m_staysFitted = true;
    const TileMap& map = m_terrain->map();
    if (map.rows.empty())
        return;
    const QSizeF room = QSizeF(viewport()->size().shrunkBy({fitMargin, fitMargin, fitMargin, fitMargin}));
    const QSizeF squares = m_terrain->boundingRect().size() / tilePixels;
    const qreal fitting =
        std::min({room.width() / squares.width(), room.height() / squares.height(), qreal{largestFit}});
    const int size = std::max(1, static_cast<int>(fitting * devicePixelRatio()));
    // A multiple of the art's size keeps every pixel of it equally wide, and is worth a little room.
    const int even = size / tilePixels * tilePixels;
    setTileSize(even * 10 >= size * 9 ? even : size);
    centerOn(m_terrain->boundingRect().center());
}

void BoardView::zoomBy(int notches)
{
    zoomAt(notches, QRectF(viewport()->rect()).center());
}

void BoardView::reveal(Tile tile)
{
    if (!m_staysFitted)
        ensureVisible(boardGeometry().rectOf(tile), 40, 40);
}

Tile BoardView::tileAt(QPointF viewportPoint) const
{
    return boardGeometry().tileUnder(sceneAt(viewportPoint));
}

Edge BoardView::edgeAt(QPointF viewportPoint) const
{
    return boardGeometry().edgeNear(sceneAt(viewportPoint));
}

Tile BoardView::track(const QMouseEvent& event)
{
    m_pointer = sceneAt(event.position());
    return boardGeometry().tileUnder(m_pointer);
}

QPointF BoardView::sceneAt(QPointF viewportPoint) const
{
    // The point names the top left of a pixel, which could round into the tile before.
    const qreal nudge = 0.25 / devicePixelRatio();
    return viewportTransform().inverted().map(viewportPoint + QPointF(nudge, nudge));
}

QRectF BoardView::viewportRectOf(Tile tile) const
{
    return viewportTransform().mapRect(boardGeometry().rectOf(tile));
}

void BoardView::showZones(const Encounter& encounter)
{
    std::vector<Tile> starts;
    std::vector<Tile> goals;
    m_zoneNames->clear();
    for (ZoneSpec& zone : resolveEntries(encounter, Catalog::Zones, zoneFields())) {
        std::erase_if(zone.tiles, [&](Tile tile) { return !encounter.map.contains(tile); });
        std::ranges::copy(zone.tiles, std::back_inserter(zone.startFor.empty() ? goals : starts));
        if (!zone.tiles.empty())
            m_zoneNames->addFigure(std::ranges::min(zone.tiles) - Tile{0, std::ranges::min(zone.tiles).y > 0 ? 1 : 0},
                                   toQt(zone.name).left(16), zone.startFor.empty() ? ink::question : ink::clear);
    }
    m_startZones->setTiles(starts);
    m_goalZones->setTiles(goals);
}

void BoardView::setMap(const Encounter& encounter, const TileMap& map, const QString& folder)
{
    const QRectF before = m_terrain->boundingRect();
    const BoardGeometry geometryBefore = boardGeometry();
    setLattice(latticeOf(encounter));
    m_terrain->setLegend(legendOf(encounter), folder);
    m_terrain->setMap(map, resolve(encounter).theme);
    m_edges->setMap(map);
    m_terrain->setLinkedGround({encounter, map, folder});
    const Entries& zones = entriesOf(encounter, Owner::ofEntry(Catalog::Zones, {}));
    if (zones != m_zones || boardGeometry() != geometryBefore || m_terrain->boundingRect() != before)
        showZones(encounter);
    m_zones = zones;
    if (m_terrain->boundingRect() != before) {
        fit();
        viewport()->update();
    }
}

void BoardView::setLattice(Lattice lattice)
{
    if (lattice == boardGeometry().lattice())
        return;
    for (QGraphicsItem* item : scene()->items())
        if (auto* onTiles = dynamic_cast<BoardItem*>(item))
            onTiles->setGeometry(BoardGeometry(lattice));
}

void BoardView::setUnits(std::span<const UnitArt> art)
{
    while (m_units.size() > art.size()) {
        delete m_units.back();
        m_units.pop_back();
    }
    while (m_units.size() < art.size())
        m_units.push_back(add(new UnitItem));
    for (std::size_t index = 0; index < art.size(); ++index)
        m_units[index]->setArt(art[index]);
}

void BoardView::setPlaceholder(const QString& text)
{
    if (std::exchange(m_placeholder, text) != text)
        viewport()->update();
}

std::optional<Tile> BoardView::directionOf(const QKeyEvent& event)
{
    const int key = event.key();
    const Tile way{(key == Qt::Key_Right ? 1 : 0) - (key == Qt::Key_Left ? 1 : 0),
                   (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0)};
    return way != Tile{} ? std::optional(way) : std::nullopt;
}

bool BoardView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        pointAt(std::nullopt);
    return QGraphicsView::viewportEvent(event);
}

void BoardView::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    if (m_staysFitted)
        fit();
    else
        setTileSize(m_tileSize);
}

void BoardView::wheelEvent(QWheelEvent* event)
{
    m_wheelRemainder += event->angleDelta().y();
    const int notches = m_wheelRemainder / QWheelEvent::DefaultDeltasPerStep;
    m_wheelRemainder %= QWheelEvent::DefaultDeltasPerStep;
    zoomAt(notches, event->position());
}

void BoardView::mousePressEvent(QMouseEvent* event)
{
    if (isPanGesture(*event)) {
        m_panFrom = event->position();
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (!m_panFrom) {
        pressAt(track(*event), *event);
    }
}

void BoardView::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
}

void BoardView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_panFrom) {
        pointAt(track(*event));
        return;
    }
    const QPoint offset = (event->position() - *m_panFrom).toPoint();
    *m_panFrom += offset;
    m_staysFitted = false;
    panBy(offset);
}

void BoardView::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_panFrom, std::nullopt))
        viewport()->unsetCursor();
    else
        releaseAt(track(*event), *event);
}

void BoardView::drawBackground(QPainter* painter, const QRectF& rect)
{
    painter->fillRect(rect, themeColors().base);
}

void BoardView::drawForeground(QPainter* painter, const QRectF& /*rect*/)
{
    if (!m_terrain->map().rows.empty())
        return;
    painter->setWorldTransform({});
    painter->setPen(themeColors().muted);
    painter->drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

void BoardView::zoomAt(int notches, QPointF viewportPoint)
{
    if (notches == 0 || m_terrain->map().rows.empty())
        return;
    const auto larger = std::ranges::upper_bound(zoomSteps, m_tileSize) - zoomSteps.begin();
    const auto smaller = std::ranges::lower_bound(zoomSteps, m_tileSize) - zoomSteps.begin() - 1;
    const auto step = notches > 0 ? larger + notches - 1 : smaller + notches + 1;
    const QPointF anchor = viewportTransform().inverted().map(viewportPoint);
    m_staysFitted = false;
    setTileSize(zoomSteps[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(step, 0, std::ssize(zoomSteps) - 1))]);
    panBy(viewportPoint - viewportTransform().map(anchor));
}

void BoardView::setTileSize(int devicePixels)
{
    m_tileSize = devicePixels;
    const qreal scale = devicePixels / devicePixelRatio() / tilePixels;
    setTransform(QTransform::fromScale(scale, scale));
    // Room to pan any corner of the map across most of the view.
    const QSizeF slack = QSizeF(viewport()->size()) * 0.9 / scale;
    setSceneRect(m_terrain->boundingRect().adjusted(-slack.width(), -slack.height(), slack.width(), slack.height()));
}

void BoardView::panBy(QPointF viewportOffset)
{
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - qRound(viewportOffset.x()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() - qRound(viewportOffset.y()));
}

} // namespace sandtable
