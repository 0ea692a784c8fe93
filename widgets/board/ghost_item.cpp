#include "widgets/board/ghost_item.h"

#include "core/base/lists.h"
#include "widgets/board/marks_item.h"
#include "widgets/board/still_board.h"
#include "widgets/models/workspace.h"

#include <QPainter>

namespace sandtable {

GhostItem::GhostItem(BoardView& board)
    : m_board(board)
    , m_marks(new MarksItem(Layer::Marks))
{
    setZValue(zOf(Layer::Lines));
    board.scene()->addItem(this);
    board.scene()->addItem(m_marks);
}

void GhostItem::clear()
{
    prepareGeometryChange();
    m_bounds = {};
    m_tiles.clear();
    for (const UnitItem* ghost : std::exchange(m_ghosts, {}))
        delete ghost;
    m_marks->clear();
}

bool GhostItem::isEmpty() const
{
    return m_marks->isEmpty();
}

void GhostItem::draw(const Encounter& before, const Encounter& after, SpriteStore& sprites)
{
    clear();
    setGeometry(m_board.boardGeometry());
    m_marks->setGeometry(geometry());
    drawTiles(before.map, after.map);
    drawUnits(before, after, sprites);
    update();
}

void GhostItem::drawTiles(const TileMap& before, const TileMap& after)
{
    forEachTileIn(regionOf(extentOf(after)), extentOf(before), [&](Tile tile) {
        if (before.glyphAt(tile) == after.glyphAt(tile) && before.levelAt(tile) == after.levelAt(tile))
            return;
        m_tiles.emplace_back(tile, after.glyphAt(tile));
        m_bounds |= geometry().rectOf(tile);
        m_marks->addFrame(tile, ink::ghost, Qt::DashLine);
    });
}

void GhostItem::drawUnits(const Encounter& before, const Encounter& after, SpriteStore& sprites)
{
    const auto specsOf = [](const Encounter& encounter) {
        return collected(encounter.units, [&](const UnitEntry& unit) { return resolve(encounter, unit); });
    };
    const auto footprintOf = [](const UnitSpec& unit) { return regionOf(unit.at, unit.mobility.size); };
    const std::vector<UnitSpec> present = specsOf(before);
    const std::vector<UnitSpec> proposed = specsOf(after);
    const std::vector<UnitArt> art = sprites.artOf(proposed);
    for (const UnitSpec& unit : present)
        if (std::ranges::count(proposed, unit.id, &UnitSpec::id) == 0)
            markRemoval(*m_marks, footprintOf(unit));
    for (std::size_t place = 0; place < proposed.size(); ++place) {
        const UnitSpec& unit = proposed[place];
        const auto was = std::ranges::find(present, unit.id, &UnitSpec::id);
        if (was != present.end() && was->at == unit.at)
            continue;
        if (was != present.end())
            m_marks->addArrow(std::array{was->at, unit.at}, ink::ghost, unit.mobility.size);
        m_marks->addFrame(footprintOf(unit), ink::ghost, Qt::DashLine);
        UnitLook look = lookAtStart(geometry(), after, unit);
        look.presence = presence;
        look.showsHealth = false;
        look.isSecret = unit.faceDown;
        UnitItem* ghost = m_ghosts.emplace_back(new UnitItem);
        scene()->addItem(ghost);
        ghost->setGeometry(geometry());
        ghost->setArt(art[place]);
        ghost->setLook(look);
    }
}

void GhostItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/)
{
    for (const auto& [tile, glyph] : m_tiles) {
        QPainterPath outline;
        outline.addPolygon(geometry().outlineOf(tile));
        painter->save();
        painter->setClipPath(outline, Qt::IntersectClip);
        painter->setOpacity(0.85);
        painter->drawPixmap(geometry().rectOf(tile).toRect(), m_board.terrain().sampleOf(glyph));
        painter->restore();
    }
}

void markRemoval(MarksItem& marks, Region footprint)
{
    for (const Tile tile : filledTiles(footprint))
        marks.addFill(tile, QColor(40, 8, 12, 150));
    marks.addFrame(footprint, ink::blocked, Qt::DashLine);
    marks.addCross(marks.geometry().rectOf(footprint).center(), ink::blocked);
}

void showProposalsOn(BoardView& board, Workspace& workspace, const Playback* playback)
{
    const auto follow = [ghosts = new GhostItem(board), &workspace, playback] {
        if (const ScenarioPtr& proposed = workspace.proposals.shown();
            proposed && (playback == nullptr || playback->step() == 0))
            ghosts->draw(workspace.document.encounter(), proposed->source(), workspace.document.sprites());
        else if (!ghosts->isEmpty())
            ghosts->clear();
    };
    QObject::connect(&workspace.proposals, &Proposals::changed, &board, follow);
    if (playback != nullptr)
        QObject::connect(playback, &Playback::moved, &board, follow);
}

} // namespace sandtable
