#include "widgets/editor/map_view.h"

#include "core/editing/field_use.h"
#include "core/rules/actions/threat.h"
#include "widgets/board/ghost_item.h"
#include "widgets/board/still_board.h"
#include "widgets/editor/map_menu.h"

#include <QMenu>
#include <QMouseEvent>

namespace sandtable {
namespace {

// Some platforms give the modifiers as they were before the key.
Qt::KeyboardModifiers modifierOf(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Control)
        return Qt::ControlModifier;
    return event.key() == Qt::Key_Shift ? Qt::ShiftModifier : Qt::NoModifier;
}

} // namespace

MapView::MapView(Workspace& workspace)
    : m_workspace(workspace)
    , m_overlays(*scene())
    , m_threat(add(new TileSetItem(tint::threat)))
    , m_previewWalls(add(new TileSetItem(QColor(235, 235, 255, 150), QColor(255, 255, 255, 220), Layer::Lines)))
    , m_previewFloors(add(new TileSetItem(QColor(30, 32, 44, 170), QColor(255, 255, 255, 160), Layer::Lines)))
    , m_frames(add(new MarksItem(Layer::Marks)))
    , m_routes(add(new MarksItem(Layer::Lines)))
    , m_shields(add(new ShieldsItem))
{
    setObjectName("mapView");
    setAccessibleName(tr("Map"));
    showProposalsOn(*this, workspace);
    Document* document = &workspace.document;
    connect(document, &Document::opened, this, [this] {
        m_formulasReadFacing = false;
        follow({});
        fit();
    });
    connect(document, &Document::spritesReloaded, this, [this, document] {
        setMap(document->encounter(), document->folder());
        setUnits(document->unitArt());
    });
    connect(document, &Document::changed, this, &MapView::follow);
    connect(document, &Document::checked, this, &MapView::drawOverlays);
    connect(document, &Document::checked, this, &MapView::findThreat);
    connect(document, &Document::checked, this, &MapView::findCover);
    connect(document, &Document::checked, this, [this, document] {
        if (document->scenario() && document->scenario()->arsenal().readsFacing != m_formulasReadFacing) {
            m_formulasReadFacing = !m_formulasReadFacing;
            drawUnits();
        }
    });
    connect(&workspace.selection, &Selection::unitsChanged, this, &MapView::drawUnits);
    connect(&workspace.selection, &Selection::unitsChanged, this, &MapView::drawOverlays);
    connect(&workspace.preferences, &Preferences::changed, this, &MapView::drawOverlays);
    connect(&workspace.preferences, &Preferences::changed, this, &MapView::findThreat);
    connect(&workspace.editor, &EditorState::changed, this, [this] {
        if (m_stroke && m_workspace.editor.tool() != m_strokeTool)
            m_stroke->from.reset();
        drawPreview();
    });
    connect(&workspace.editor, &EditorState::revealRequested, this, [this](const FieldPath& path) {
        if (path.owner.kind == Owner::Kind::Unit && !path.key.empty())
            reveal(clampedTo(terrain().map(), m_workspace.document.units()[path.owner.unitIndex].at));
    });
}

Tool& MapView::tool()
{
    const ToolKind kind = m_workspace.editor.tool();
    std::unique_ptr<Tool>& tool = m_tools[kind];
    if (!tool && kind == ToolKind::Zone)
        tool = makeZoneTool(m_workspace);
    if (!tool)
        tool = makeTerrainTool(kind, m_workspace);
    if (!tool)
        tool = makeReliefTool(kind, m_workspace);
    if (!tool)
        tool = makeObjectTool(kind, m_workspace);
    return *tool;
}

Point MapView::pointer() const
{
    const QPointF origin = boardGeometry().centreOf(Point{});
    const QPointF scale = (boardGeometry().centreOf(Point{stepsPerTile, stepsPerTile}) - origin) / stepsPerTile;
    const QPointF offset = pointerInScene() - origin;
    return {qRound(offset.x() / scale.x()), qRound(offset.y() / scale.y())};
}

void MapView::pressAt(Tile tile, QMouseEvent& event)
{
    if (event.button() == Qt::RightButton) {
        m_hasCancelled = m_stroke && m_stroke->from;
        if (m_hasCancelled)
            cancel();
    } else if (event.button() == Qt::LeftButton) {
        m_strokeTool = m_workspace.editor.tool();
        m_stroke = {tile, tile, event.modifiers(), pointer(), pointer()};
        tool().press(Stroke(*m_stroke));
        drawPreview();
    }
}

void MapView::releaseAt(Tile tile, QMouseEvent& event)
{
    if (event.button() != Qt::LeftButton || !m_stroke || !m_stroke->from)
        return;
    const Stroke stroke{tile, std::exchange(m_stroke->from, std::nullopt), event.modifiers(), pointer(),
                        m_stroke->fromPoint};
    tool().release(stroke);
    drawPreview();
}

void MapView::pointAt(std::optional<Tile> tile)
{
    const std::optional<Tile> from = m_stroke ? m_stroke->from : std::nullopt;
    const Point fromPoint = m_stroke ? m_stroke->fromPoint : Point{};
    const bool isSameTile = tile && m_stroke && m_stroke->at == *tile;
    if ((!tile && from) || (isSameTile && !tool().followsPoint()))
        return;
    m_stroke = tile ? std::optional(Stroke{*tile, from, m_modifiers, pointer(), fromPoint}) : std::nullopt;
    if (from)
        tool().drag(Stroke(*m_stroke));
    drawPreview();
    if (!isSameTile)
        m_workspace.selection.highlight(tile);
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    setModifiers(event->modifiers());
    BoardView::mouseMoveEvent(event);
}

void MapView::contextMenuEvent(QContextMenuEvent* event)
{
    if (std::exchange(m_hasCancelled, false) || (m_stroke && m_stroke->from))
        return;
    Stroke at{tileAt(event->pos()), {}, event->modifiers(), pointer()};
    QPoint corner = event->globalPos();
    if (const std::vector<Owner> selected = m_workspace.selectedOwners();
        event->reason() == QContextMenuEvent::Keyboard && !selected.empty()) {
        at.at = m_workspace.document.units()[selected.front().unitIndex].at;
        corner = viewport()->mapToGlobal(viewportRectOf(at.at).center().toPoint());
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillMapMenu(*menu, m_workspace, terrain(), at);
    // Its entries are about the encounter as it is now.
    connect(&m_workspace.document, &Document::changed, menu, &QWidget::close);
    if (menu->isEmpty())
        delete menu;
    else
        menu->popup(corner);
}

void MapView::keyPressEvent(QKeyEvent* event)
{
    setModifiers(event->modifiers() | modifierOf(*event));
    const std::optional<Tile> direction = directionOf(*event);
    if (event->key() == Qt::Key_Escape)
        cancel();
    else if (direction && !m_workspace.selection.units().empty())
        nudge(*direction);
    else
        BoardView::keyPressEvent(event);
}

void MapView::keyReleaseEvent(QKeyEvent* event)
{
    setModifiers(event->modifiers() & ~modifierOf(*event));
    BoardView::keyReleaseEvent(event);
}

void MapView::setModifiers(Qt::KeyboardModifiers modifiers)
{
    if (std::exchange(m_modifiers, modifiers) == modifiers || !m_stroke)
        return;
    m_stroke->modifiers = modifiers;
    drawPreview();
}

// Lets go of one thing: the stroke, the region, the tool or the selection.
void MapView::cancel()
{
    EditorState& editor = m_workspace.editor;
    if (m_stroke && m_stroke->from)
        m_stroke->from.reset();
    else if (editor.region())
        editor.setRegion({});
    else if (editor.tool() != ToolKind::Select)
        editor.setTool(ToolKind::Select);
    else
        m_workspace.selection.select({});
    drawPreview();
}

void MapView::nudge(Tile offset)
{
    const UnitIds& ids = m_workspace.selection.units();
    const Encounter& encounter = m_workspace.document.encounter();
    const std::optional<std::size_t> first = findUnit(encounter, ids.front());
    // On hexes the others keep their places round the first.
    const Tile lead = first ? clampedTo(encounter.map, m_workspace.document.units()[*first].at) : Tile{};
    const Shift shift(latticeOf(encounter), lead, lead + offset);
    if (canShiftUnits(encounter, ids, shift))
        m_workspace.document.edit(tr("Move Units"), [&](Encounter& edited) { shiftUnits(edited, ids, shift); });
}

void MapView::follow(Document::Change change)
{
    const Document& document = m_workspace.document;
    setMap(document.encounter(), document.folder());
    m_coverGrid.reset();
    if (change.touchesFields) {
        setUnits(document.unitArt());
        drawUnits();
    }
    drawOverlays();
    findThreat();
    if (!m_stroke || !m_stroke->from)
        drawPreview();
}

void MapView::drawUnits()
{
    const Document& document = m_workspace.document;
    if (unitCount() != document.units().size())
        setUnits(document.unitArt());
    for (std::size_t index = 0; index < document.units().size(); ++index) {
        const UnitSpec& unit = document.units()[index];
        UnitLook look = lookAtStart(boardGeometry(), document.encounter(), unit, m_formulasReadFacing);
        look.isSelected = m_workspace.selection.contains(unit.id);
        look.presence = unit.wave.empty() ? 1 : 0.55;
        unitItem(index).setLook(look);
    }
    drawRoutes();
}

void MapView::drawRoutes()
{
    m_routes->clear();
    for (const UnitSpec& unit : m_workspace.document.units()) {
        const bool isSelected = m_workspace.selection.contains(unit.id);
        const QColor color = isSelected ? ink::choice : QColor(255, 255, 255, 110);
        for (std::size_t index = 0; index < unit.patrol.size(); ++index) {
            const Tile tile = clampedTo(terrain().map(), unit.patrol[index]);
            m_routes->addDashes(tile, clampedTo(terrain().map(), unit.patrol[(index + 1) % unit.patrol.size()]), color);
            m_routes->addCircle(boardGeometry().centreOf(tile), 2, color);
            if (isSelected)
                m_routes->addFigure(tile, QString::number(index + 1), color);
        }
    }
}

void MapView::drawOverlays()
{
    const ScenarioPtr& scenario = m_workspace.document.scenario();
    const UnitIds& selected = m_workspace.selection.units();
    std::optional<Battle> battle;
    std::optional<UnitId> unit;
    Events unused;
    if (scenario)
        battle.emplace(*scenario, BattleSeed{}, unused);
    if (const auto index =
            scenario && selected.size() == 1 ? findUnit(scenario->source(), selected.front()) : std::nullopt)
        unit = static_cast<UnitId>(*index);
    if (unit && battle->world().isAway(*unit))
        unit.reset();
    const Battle* start = battle ? &*battle : nullptr;
    const auto ifOn = [&](Setting which) { return m_workspace.preferences.isOn(which) ? unit : std::nullopt; };
    m_overlays.showReach(start, ifOn(Setting::ShowReach));
    m_overlays.showRange(start, ifOn(Setting::ShowRange));
    m_overlays.showCones(m_workspace.preferences.isOn(Setting::ShowCones) ? start : nullptr);
    m_overlays.showSight(start, ifOn(Setting::ShowSight), scenario);
}

void MapView::findThreat()
{
    m_threatJob.cancel();
    m_threat->setTiles({});
    const ScenarioPtr& scenario = m_workspace.document.scenario();
    if (!scenario || scenario->isRealTime() || !m_workspace.preferences.isOn(Setting::ShowThreat))
        return;
    m_threatJob.start([this, scenario](const std::stop_token& stop, const auto& post) {
        const std::vector<Cell> cells = threatenedCells(World(*scenario, {}), scenario->party(), stop);
        post([this, tiles = tilesOf(scenario->grid(), cells)] { m_threat->setTiles(tiles); });
    });
}

void MapView::findCover()
{
    const Encounter& encounter = m_workspace.document.encounter();
    m_coverGrid = hasCover(encounter) ? std::optional(gridOf(encounter)) : std::nullopt;
    drawShields();
}

void MapView::drawShields()
{
    m_shields->clear();
    if (!m_coverGrid)
        return;
    const Grid& grid = *m_coverGrid;
    const auto mark = [&](Tile at, int size) {
        if (grid.contains(at))
            m_shields->add(grid, {grid.cellAt(at), size});
    };
    for (const UnitSpec& unit : m_workspace.document.units())
        mark(unit.at, unit.mobility.size);
    for (const Preview::Ghost& ghost : m_preview.ghosts)
        mark(ghost.at, ghost.size);
    if (m_stroke && m_preview.ghosts.empty() && grid.contains(m_stroke->at)
        && !grid.blocksMovement(grid.cellAt(m_stroke->at))
        && unitsIn(m_workspace.document.encounter(), {m_stroke->at, m_stroke->at}).empty())
        mark(m_stroke->at, 1);
}

void MapView::drawPreview()
{
    const bool isShown = m_stroke && (m_stroke->from || terrain().map().contains(m_stroke->at));
    m_preview = isShown ? tool().preview(*m_stroke) : Preview{};
    m_previewWalls->setTiles(m_preview.walls);
    m_previewFloors->setTiles(m_preview.floors);
    m_frames->clear();
    if (const std::optional<Region>& region = m_workspace.editor.region())
        m_frames->addFrame(*region, ink::choice, Qt::DashLine);
    if (m_preview.frame)
        m_frames->addFrame(*m_preview.frame, m_preview.isRefused ? ink::blocked : ink::pointer);
    for (const Edge edge : m_preview.edges)
        m_frames->addEdge(edge, m_preview.isRefused ? ink::blocked : ink::choice);
    if (m_stroke && !m_preview.figure.isEmpty())
        m_frames->addFigure(m_stroke->at, m_preview.figure, ink::choice);
    drawGhosts();
    drawShields();
}

void MapView::drawGhosts()
{
    const std::vector<Preview::Ghost>& ghosts = m_preview.ghosts;
    while (m_ghosts.size() < ghosts.size())
        m_ghosts.push_back(add(new UnitItem));
    for (std::size_t index = 0; index < m_ghosts.size(); ++index) {
        m_ghosts[index]->setVisible(index < ghosts.size());
        if (index >= ghosts.size())
            continue;
        m_ghosts[index]->setArt(ghosts[index].art);
        m_ghosts[index]->setLook({.at = boardGeometry().cornerOf(ghosts[index].at),
                                  .flash = m_preview.isRefused ? 0.7 : 0,
                                  .flashColor = ink::blocked,
                                  .presence = 0.7,
                                  .size = boardGeometry().isHex() ? 1 : ghosts[index].size});
    }
}

} // namespace sandtable
