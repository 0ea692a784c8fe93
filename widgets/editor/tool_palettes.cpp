#include "widgets/editor/tool_palettes.h"

#include "widgets/board/edge_painting.h"
#include "widgets/board/terrain_item.h"

#include <QCoreApplication>
#include <QMenu>
#include <QSpinBox>

#include <map>

namespace sandtable {
namespace {

constexpr std::array<std::optional<EdgeKind>, 5> edgeChoices{EdgeKind::Wall, EdgeKind::LowWall, EdgeKind::Window,
                                                             EdgeKind::Door, std::nullopt};

class PaletteRow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(sandtable::ToolBar)

protected:
    QAction* addChoice(const ActionSpec& spec, const std::function<void()>& handler)
    {
        QAction* action = addNewAction(this, spec, handler);
        action->setCheckable(true);
        m_row->addWidget(m_lastButton = makeNarrowButton(action));
        return action;
    }

    // It takes the rest of the row, and never widens the pane.
    QLabel* addCaption()
    {
        QLabel* caption = makeLabel({}, "muted");
        caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        caption->setIndent(6);
        m_row->addWidget(caption, 1);
        return caption;
    }

    QToolButton& lastButton() const { return *m_lastButton; }

private:
    QBoxLayout* m_row = makeRow(this, noGaps);
    QToolButton* m_lastButton = nullptr;
};

class TerrainPalette final : public PaletteRow {
public:
    TerrainPalette(Workspace& workspace, const TerrainItem& terrain)
        : m_workspace(workspace)
        , m_terrain(terrain)
    {
        addSwatch(wallGlyph, {"wallTerrain", tr("Paint &Walls"), tr("Paint with wall"), {}, Qt::Key_W});
        addSwatch(floorGlyph, {"floorTerrain", tr("Paint Fl&oor"), tr("Paint with floor"), {}, Qt::Key_G});
        addSwatch(doorGlyph,
                  {"doorTerrain", tr("Paint &Doors"), tr("Paint with doors, which divide rooms"), {}, Qt::Key_O});
        addSwatch(
            exitGlyph,
            {"exitTerrain", tr("Paint E&xits"), tr("Paint with exits, for the reachExit objective"), {}, Qt::Key_X});
        addOwnTerrain();
        m_name = addCaption();
        connect(&workspace.editor, &EditorState::changed, this, &TerrainPalette::refresh);
        connect(&workspace.document, &Document::checked, this, &TerrainPalette::refresh);
        refresh();
    }

private:
    void addSwatch(char glyph, const ActionSpec& spec)
    {
        m_swatches[glyph] = addChoice(spec, [this, glyph] { m_workspace.editor.paintWith(glyph); });
    }

    void addOwnTerrain()
    {
        m_ownTerrain = addChoice(
            {"ownTerrain", tr("Paint Your Own &Terrain"), tr("Choose one of your own terrains to paint with")}, [] { });
        m_ownTerrain->setMenu(new QMenu(this));
        QToolButton* button = &lastButton();
        button->setPopupMode(QToolButton::InstantPopup);
        connect(m_ownTerrain, &QAction::visibleChanged, button,
                [button, this] { button->setVisible(m_ownTerrain->isVisible()); });
        connect(m_ownTerrain->menu(), &QMenu::aboutToShow, this, &TerrainPalette::listOwnTerrain);
    }

    void listOwnTerrain()
    {
        QMenu* menu = m_ownTerrain->menu();
        menu->clear();
        const Legend legend = legendOf(m_workspace.document.encounter());
        for (const Terrain& terrain : legend.usersOwn())
            menu->addAction(m_terrain.sampleOf(terrain.glyph), plainCaption(toQt(terrain.name)), this,
                            [this, glyph = terrain.glyph] { m_workspace.editor.paintWith(glyph); });
    }

    void refresh()
    {
        const char inHand = m_workspace.editor.glyph();
        for (const auto& [glyph, action] : m_swatches) {
            action->setChecked(glyph == inHand);
            action->setIcon(m_terrain.sampleOf(glyph));
        }
        const Legend legend = legendOf(m_workspace.document.encounter());
        const std::span<const Terrain> own = legend.usersOwn();
        const bool isOwn = std::ranges::find(own, inHand, &Terrain::glyph) != own.end();
        m_ownTerrain->setVisible(!own.empty());
        m_ownTerrain->setChecked(isOwn);
        if (!own.empty())
            m_ownTerrain->setIcon(m_terrain.sampleOf(isOwn ? inHand : own.front().glyph));
        m_name->setText(toQt(legend.of(inHand).name));
    }

    Workspace& m_workspace;
    const TerrainItem& m_terrain;
    std::map<char, QAction*> m_swatches;
    // One swatch for all of the user's terrains, with a menu of them.
    QAction* m_ownTerrain = nullptr;
    QLabel* m_name = nullptr;
};

class HeightPalette final : public PaletteRow {
public:
    explicit HeightPalette(EditorState& editor)
        : m_editor(editor)
    {
        addMode(HeightMode::Raise, {"raiseGround", tr("Raise"), tr("Raise the ground by one level"), "raise"});
        addMode(HeightMode::Lower, {"lowerGround", tr("Lower"), tr("Lower the ground by one level"), "lower"});
        addMode(HeightMode::Level, {"levelGround", tr("Level"), tr("Paint the level that is in the box"), "level"});
        m_level->setObjectName("levelToPaint");
        m_level->setAccessibleName(tr("Level to paint"));
        m_level->setToolTip(tr("The level to paint. A right-click on the map takes up a tile's."));
        m_level->setRange(0, highestLevel);
        layout()->addWidget(m_level);
        addCaption();
        connect(m_level, &QSpinBox::valueChanged, &editor, &EditorState::paintLevel);
        connect(&editor, &EditorState::changed, this, &HeightPalette::refresh);
        refresh();
    }

private:
    void addMode(HeightMode mode, const ActionSpec& spec)
    {
        m_modes[mode] = addChoice(spec, [this, mode] { m_editor.changeHeights(mode); });
        lastButton().setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }

    void refresh()
    {
        for (const auto& [mode, action] : m_modes)
            action->setChecked(mode == m_editor.heightMode());
        const QSignalBlocker blocker(m_level);
        if (m_level->value() != m_editor.level())
            m_level->setValue(m_editor.level());
    }

    EditorState& m_editor;
    std::map<HeightMode, QAction*> m_modes;
    QSpinBox* m_level = new QSpinBox;
};

class EdgePalette final : public PaletteRow {
public:
    explicit EdgePalette(EditorState& editor)
        : m_editor(editor)
    {
        addKind(EdgeKind::Wall, {"thinWall", tr("Thin Wall"), tr("Thin wall: solid; full cover")});
        addKind(EdgeKind::LowWall, {"lowWall", tr("Low Wall"), tr("Low wall: passable; half cover")});
        addKind(EdgeKind::Window, {"windowEdge", tr("Window"), tr("Window: see-through; half cover")});
        addKind(EdgeKind::Door, {"doorEdge", tr("Door"), tr("Door: passable; blocks sight")});
        addKind(std::nullopt, {"eraseEdges", tr("Erase Edges"), tr("Erase edges"), "eraser"});
        m_meaning = addCaption();
        m_meaning->setStyleSheet("font-size: 11px");
        connect(&editor, &EditorState::changed, this, &EdgePalette::refresh);
        refresh();
    }

private:
    void addKind(std::optional<EdgeKind> kind, const ActionSpec& spec)
    {
        m_kinds[kind] = addChoice(spec, [this, kind] { m_editor.drawEdges(kind); });
        if (kind)
            m_kinds[kind]->setIcon(edgeSample(*kind));
    }

    void refresh()
    {
        for (const auto& [kind, action] : m_kinds)
            action->setChecked(kind == m_editor.edgeKind());
        m_meaning->setText(m_kinds.at(m_editor.edgeKind())->statusTip());
    }

    EditorState& m_editor;
    std::map<std::optional<EdgeKind>, QAction*> m_kinds;
    QLabel* m_meaning = nullptr;
};

} // namespace

QToolButton* makeNarrowButton(QAction* action)
{
    QToolButton* button = makeButton(action);
    button->setMinimumWidth(21);
    button->setStyleSheet("padding: 2px 1px");
    return button;
}

QWidget* makeTerrainPalette(Workspace& workspace, const TerrainItem& terrain)
{
    return new TerrainPalette(workspace, terrain);
}

QWidget* makeHeightPalette(EditorState& editor)
{
    return new HeightPalette(editor);
}

QWidget* makeEdgePalette(EditorState& editor)
{
    return new EdgePalette(editor);
}

void cycleHeightModes(EditorState& editor)
{
    constexpr std::array modes{HeightMode::Raise, HeightMode::Lower, HeightMode::Level};
    const std::size_t step = editor.tool() == ToolKind::Height ? 1 : 0;
    editor.changeHeights(modes[(indexOf(editor.heightMode()) + step) % modes.size()]);
}

void cycleEdgeKinds(EditorState& editor)
{
    const auto place =
        static_cast<std::size_t>(std::ranges::find(edgeChoices, editor.edgeKind()) - edgeChoices.begin());
    editor.drawEdges(edgeChoices[(place + (editor.tool() == ToolKind::Edge ? 1 : 0)) % edgeChoices.size()]);
}

} // namespace sandtable
