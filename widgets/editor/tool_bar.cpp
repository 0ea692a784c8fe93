#include "widgets/editor/tool_bar.h"

#include "widgets/editor/tool_palettes.h"

#include <QStackedWidget>

namespace sandtable {

ToolBar::ToolBar(Workspace& workspace, const TerrainItem& terrain, QMenu& addTerrain)
    : m_workspace(workspace)
    , m_palettes(new QStackedWidget)
{
    makeColumn(this, {QMargins(3, 0, 3, 2), 1}, {makeTools(), m_palettes});
    m_palettes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QWidget* palette : {makeTerrainPalette(workspace, terrain, addTerrain), makeHeightPalette(workspace.editor),
                             makeEdgePalette(workspace.editor)}) {
        m_palettes->addWidget(palette);
        auto* separator = new QAction(this);
        separator->setSeparator(true);
        addAction(separator);
        addActions(palette->actions());
    }
    m_palettes->addWidget(makeUnitPalette(workspace));
    connect(&workspace.editor, &EditorState::changed, this, &ToolBar::refresh);
    refresh();
}

QLayout* ToolBar::makeTools()
{
    QBoxLayout* layout = makeRow(nullptr, noGaps);
    const auto addTool = [&](ToolKind kind, const ActionSpec& spec) {
        m_tools[kind] = addNewAction(this, spec, [this, kind] { takeUp(kind); });
        m_tools[kind]->setCheckable(true);
        layout->addWidget(makeNarrowButton(m_tools[kind]));
    };
    addTool(
        ToolKind::Select,
        {"selectTool", tr("&Select Units"), tr("Click, box or drag units; right-click for more"), "select", Qt::Key_V});
    addTool(ToolKind::Marquee,
            {"marqueeTool", tr("Select a Re&gion"), tr("Box a region, then drag, copy or delete it"), "marquee",
             Qt::Key_M});
    addTool(ToolKind::Unit,
            {"unitTool", tr("Place &Units"), tr("Click to place a unit of the chosen type"), "unit", Qt::Key_U});
    addTool(ToolKind::Brush, {"brushTool", tr("&Brush"), tr("Drag to paint"), "brush", Qt::Key_B});
    addTool(ToolKind::Line, {"lineTool", tr("&Line"), tr("Drag to draw a line"), "line", Qt::Key_L});
    addTool(
        ToolKind::Rectangle,
        {"rectangleTool", tr("&Rectangle"), tr("Drag a rectangle; Shift leaves it hollow"), "rectangle", Qt::Key_R});
    addTool(ToolKind::Fill, {"fillTool", tr("&Fill"), tr("Click to fill an area"), "fill", Qt::Key_F});
    addTool(ToolKind::Height,
            {"heightTool", tr("&Height"), tr("Raise, lower or level the ground"), "height", Qt::Key_H});
    addTool(ToolKind::Edge,
            {"edgeTool", tr("Edges a&nd Cover"), tr("Draw thin walls, low walls, windows and doors between tiles"),
             "edge", Qt::Key_C});
    addTool(ToolKind::Eraser, {"eraserTool", tr("&Eraser"), tr("Drag to erase walls and units"), "eraser", Qt::Key_E});
    addTool(ToolKind::Picker,
            {"pickerTool", tr("&Picker"), tr("Click to take up a terrain or a unit's type"), "picker", Qt::Key_I});
    addTool(ToolKind::Route,
            {"routeTool", tr("P&atrol Route"), tr("Click tiles to add or remove the unit's waypoints"), "route",
             Qt::Key_A});
    layout->addStretch();
    return layout;
}

void ToolBar::takeUp(ToolKind kind)
{
    if (kind == ToolKind::Height)
        cycleHeightModes(m_workspace.editor);
    else if (kind == ToolKind::Edge)
        cycleEdgeKinds(m_workspace.editor);
    else
        m_workspace.editor.setTool(kind);
}

QString ToolBar::hint() const
{
    if (m_workspace.editor.tool() == ToolKind::Zone)
        return tr("Drag to add to the zone; from inside, to remove");
    if (m_workspace.editor.tool() == ToolKind::Height)
        return tr("Drag; Shift for a box, Ctrl to fill");
    if (m_workspace.editor.tool() == ToolKind::Edge)
        return tr("Drag along the lines; Shift for a room");
    const auto action = m_tools.find(m_workspace.editor.tool());
    return action != m_tools.end() ? action->second->statusTip() : tr("Click to paste; Shift pastes again");
}

void ToolBar::refresh()
{
    const ToolKind tool = m_workspace.editor.tool();
    for (const auto& [kind, action] : m_tools)
        action->setChecked(kind == tool);
    if (tool == ToolKind::Edge)
        m_palettes->setCurrentIndex(2);
    else if (tool == ToolKind::Unit)
        m_palettes->setCurrentIndex(3);
    else
        m_palettes->setCurrentIndex(tool == ToolKind::Height ? 1 : 0);
}

} // namespace sandtable
