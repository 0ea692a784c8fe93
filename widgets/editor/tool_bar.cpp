#include "widgets/editor/tool_bar.h"

#include "widgets/board/terrain_item.h"
#include "widgets/common/controls.h"

#include <QMenu>

namespace sandtable {
namespace {

QToolButton* makeNarrowButton(QAction* action)
{
    QToolButton* button = makeButton(action);
    button->setMinimumWidth(21);
    button->setStyleSheet("padding: 3px 0");
    return button;
}

} // namespace

ToolBar::ToolBar(Workspace& workspace, const TerrainItem& terrain)
    : m_workspace(workspace)
    , m_terrain(terrain)
{
    QBoxLayout* layout = makeRow(this, {QMargins(3, 0, 3, 2), 0});
    const auto addChoice = [&](const ActionSpec& spec, const std::function<void()>& handler) {
        QAction* action = addNewAction(this, spec, handler);
        action->setCheckable(true);
        layout->addWidget(makeNarrowButton(action));
        return action;
    };
    const auto addTool = [&](ToolKind kind, const ActionSpec& spec) {
        m_tools[kind] = addChoice(spec, [this, kind] { m_workspace.editor.setTool(kind); });
    };
    addTool(
        ToolKind::Select,
        {"selectTool", tr("&Select Units"), tr("Click, Shift-click or box units; drag to move"), "select", Qt::Key_V});
    addTool(ToolKind::Marquee,
            {"marqueeTool", tr("Select a Re&gion"), tr("Box a region, then drag, copy or delete it"), "marquee",
             Qt::Key_M});
    addTool(ToolKind::Unit,
            {"unitTool", tr("Place &Units"), tr("Click to place a unit of the chosen type"), "unit", Qt::Key_U});
    addTool(ToolKind::Brush,
            {"brushTool", tr("&Brush"), tr("Drag to paint; right-click picks a terrain"), "brush", Qt::Key_B});
    addTool(ToolKind::Line, {"lineTool", tr("&Line"), tr("Drag to draw a line"), "line", Qt::Key_L});
    addTool(
        ToolKind::Rectangle,
        {"rectangleTool", tr("&Rectangle"), tr("Drag a rectangle; Shift leaves it hollow"), "rectangle", Qt::Key_R});
    addTool(ToolKind::Fill, {"fillTool", tr("&Fill"), tr("Click to fill an area"), "fill", Qt::Key_F});
    addTool(ToolKind::Eraser, {"eraserTool", tr("&Eraser"), tr("Drag to erase walls and units"), "eraser", Qt::Key_E});
    addTool(ToolKind::Picker,
            {"pickerTool", tr("&Picker"), tr("Click to take up a terrain or a unit's type"), "picker", Qt::Key_I});
    addTool(ToolKind::Route,
            {"routeTool", tr("P&atrol Route"), tr("Click tiles to add or remove the unit's waypoints"), "route",
             Qt::Key_A});
    layout->addStretch();
    m_swatches[wallGlyph] = addChoice({"wallTerrain", tr("Paint &Walls"), tr("Paint with wall"), {}, Qt::Key_W},
                                      [this] { m_workspace.editor.paintWith(wallGlyph); });
    m_swatches[floorGlyph] = addChoice({"floorTerrain", tr("Paint Fl&oor"), tr("Paint with floor"), {}, Qt::Key_G},
                                       [this] { m_workspace.editor.paintWith(floorGlyph); });

    m_swatches[doorGlyph] =
        addChoice({"doorTerrain", tr("Paint &Doors"), tr("Paint with doors, which divide rooms"), {}, Qt::Key_O},
                  [this] { m_workspace.editor.paintWith(doorGlyph); });
    m_swatches[exitGlyph] = addChoice(
        {"exitTerrain", tr("Paint E&xits"), tr("Paint with exits, for the reachExit objective"), {}, Qt::Key_X},
        [this] { m_workspace.editor.paintWith(exitGlyph); });
    addOwnTerrain();

    connect(&workspace.editor, &EditorState::changed, this, &ToolBar::refresh);
    connect(&workspace.document, &Document::checked, this, &ToolBar::refresh);
    refresh();
}

QString ToolBar::hint() const
{
    if (m_workspace.editor.tool() == ToolKind::Zone)
        return tr("Drag to add to the zone; from inside, to remove");
    const auto action = m_tools.find(m_workspace.editor.tool());
    return action != m_tools.end() ? action->second->statusTip() : tr("Click to paste; Shift pastes again");
}

void ToolBar::addOwnTerrain()
{
    m_ownTerrain = addNewAction(
        this, {"ownTerrain", tr("Paint Your Own &Terrain"), tr("Choose one of your own terrains to paint with")},
        [] { });
    m_ownTerrain->setCheckable(true);
    m_ownTerrain->setMenu(new QMenu(this));
    QToolButton* button = makeNarrowButton(m_ownTerrain);
    button->setPopupMode(QToolButton::InstantPopup);
    layout()->addWidget(button);
    connect(m_ownTerrain, &QAction::visibleChanged, button,
            [=, this] { button->setVisible(m_ownTerrain->isVisible()); });
    connect(m_ownTerrain->menu(), &QMenu::aboutToShow, this, &ToolBar::listOwnTerrain);
}

void ToolBar::listOwnTerrain()
{
    QMenu* menu = m_ownTerrain->menu();
    menu->clear();
    const Legend legend = legendOf(m_workspace.document.encounter());
    for (const Terrain& terrain : legend.usersOwn())
        menu->addAction(m_terrain.sampleOf(terrain.glyph), plainCaption(toQt(terrain.name)), this,
                        [this, glyph = terrain.glyph] { m_workspace.editor.paintWith(glyph); });
}

void ToolBar::refresh()
{
    const EditorState& editor = m_workspace.editor;
    for (const auto& [kind, action] : m_tools)
        action->setChecked(kind == editor.tool());
    for (const auto& [glyph, action] : m_swatches) {
        action->setChecked(glyph == editor.glyph());
        action->setIcon(m_terrain.sampleOf(glyph));
    }
    const Legend legend = legendOf(m_workspace.document.encounter());
    const std::span<const Terrain> own = legend.usersOwn();
    const bool isInHand = std::ranges::find(own, editor.glyph(), &Terrain::glyph) != own.end();
    m_ownTerrain->setVisible(!own.empty());
    m_ownTerrain->setChecked(isInHand);
    if (!own.empty())
        m_ownTerrain->setIcon(m_terrain.sampleOf(isInHand ? editor.glyph() : own.front().glyph));
}

} // namespace sandtable
