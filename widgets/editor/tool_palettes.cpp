#include "widgets/editor/tool_palettes.h"

#include "widgets/board/edge_painting.h"
#include "widgets/board/terrain_item.h"
#include "widgets/common/arithmetic.h"
#include "widgets/common/inputs.h"
#include "widgets/look/theme.h"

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
    TerrainPalette(Workspace& workspace, const TerrainItem& terrain, QMenu& addTerrain)
        : m_workspace(workspace)
        , m_terrain(terrain)
    {
        addSwatch(wallGlyph, {"wallTerrain", tr("Paint &Walls"), tr("Paint with wall"), {}, Qt::Key_W});
        addSwatch(floorGlyph, {"floorTerrain", tr("Paint Fl&oor"), tr("Paint with floor"), {}, Qt::Key_G});
        addSwatch(doorGlyph,
                  {"doorTerrain", tr("Paint &Doors"), tr("Paint with doors, which divide rooms"), {}, Qt::Key_O});
        addSwatch(exitGlyph,
                  {"exitTerrain",
                   tr("Paint E&xits"),
                   tr("Paint with exits, which the party can win by reaching"),
                   {},
                   Qt::Key_X});
        makeRow(m_ownSwatches, noGaps);
        layout()->addWidget(m_ownSwatches);
        addOwnTerrain();
        m_add->setObjectName("addTerrain");
        m_add->setText(tr("Terrain"));
        m_add->setToolTip(tr("Add terrain of your own, such as forest, water or lava"));
        m_add->setIcon(themedIcon("new"));
        m_add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_add->setFocusPolicy(Qt::TabFocus);
        m_add->setMenu(&addTerrain);
        m_add->setPopupMode(QToolButton::InstantPopup);
        layout()->addWidget(m_add);
        m_name = addCaption();
        connect(&workspace.editor, &EditorState::changed, this, &TerrainPalette::refresh);
        connect(&workspace.document, &Document::checked, this, &TerrainPalette::refresh);
        refresh();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }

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
        m_ownTerrain->setIcon(themedIcon("unfolded"));
        m_overflow = &lastButton();
        m_overflow->setPopupMode(QToolButton::InstantPopup);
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
        // After the built-in ones, and leaving room for the list of the rest.
        const int room = (width() - m_add->sizeHint().width()) / m_overflow->sizeHint().width()
            - static_cast<int>(m_swatches.size());
        const std::size_t shown =
            std::ssize(own) <= room ? own.size() : static_cast<std::size_t>(std::max(0, room - 1));
        showOwnSwatches(own.first(shown));
        m_ownTerrain->setVisible(!own.empty());
        m_ownTerrain->setChecked(std::ranges::count(own.subspan(shown), inHand, &Terrain::glyph) > 0);
        m_overflow->setVisible(shown < own.size());
        m_name->setText(toQt(legend.of(inHand).name));
    }

    void showOwnSwatches(std::span<const Terrain> own)
    {
        while (m_ownButtons.size() < own.size()) {
            QAction* swatch = makeAction(this, {"", {}, {}}, {});
            swatch->setCheckable(true);
            connect(swatch, &QAction::triggered, this,
                    [this, swatch] { m_workspace.editor.paintWith(swatch->data().toChar().toLatin1()); });
            m_ownSwatches->layout()->addWidget(m_ownButtons.emplace_back(makeNarrowButton(swatch)));
        }
        for (std::size_t index = 0; index < m_ownButtons.size(); ++index) {
            m_ownButtons[index]->setVisible(index < own.size());
            if (index >= own.size())
                continue;
            const QString name = toQt(own[index].name);
            QAction* swatch = m_ownButtons[index]->defaultAction();
            swatch->setObjectName("swatch:" + name);
            swatch->setData(QChar::fromLatin1(own[index].glyph));
            swatch->setIcon(m_terrain.sampleOf(own[index].glyph));
            swatch->setToolTip(plainTooltip(tr("Paint with %1").arg(name)));
            swatch->setChecked(own[index].glyph == m_workspace.editor.glyph());
            m_ownButtons[index]->setAccessibleName(name);
        }
    }

    Workspace& m_workspace;
    const TerrainItem& m_terrain;
    std::map<char, QAction*> m_swatches;
    QWidget* m_ownSwatches = new QWidget;
    std::vector<QToolButton*> m_ownButtons;
    // A menu of all the user's terrains. It has a button only while some have no room for a swatch.
    QAction* m_ownTerrain = nullptr;
    QToolButton* m_overflow = nullptr;
    QToolButton* m_add = new QToolButton;
    QLabel* m_name = nullptr;
};

class UnitPalette final : public PaletteRow {
public:
    explicit UnitPalette(Workspace& workspace)
        : m_workspace(workspace)
    {
        m_side->setToolTip(tr("The side of the units that you place. A unit's form can name a new side."));
        m_side->setMinimumContentsLength(7);
        QLabel* lead = makeLabel(tr("Place as"), "muted");
        lead->setContentsMargins(5, 0, 6, 0);
        layout()->addWidget(lead);
        layout()->addWidget(m_side);
        m_type = addCaption();
        connect(m_side, &QComboBox::textActivated, this, [this](const QString& side) {
            m_workspace.editor.setUnitType(m_workspace.editor.unitType(), side.toStdString());
        });
        connect(&workspace.editor, &EditorState::changed, this, &UnitPalette::refresh);
        connect(&workspace.document, &Document::checked, this, &UnitPalette::refresh);
    }

private:
    void refresh()
    {
        const QString side = toQt(m_workspace.editor.side());
        QStringList sides = sideNames(m_workspace.document.units()) << side;
        sides.removeDuplicates();
        m_side->clear();
        m_side->addItems(sides);
        m_side->setCurrentText(side);
        m_type->setText(toQt(m_workspace.editor.unitType()));
    }

    Workspace& m_workspace;
    QComboBox* m_side = new ChoiceBox("placingSide", tr("Side to place on"));
    QLabel* m_type = nullptr;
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
        m_level->setToolTip(tr("The level to paint. A right-click on the map offers a tile's."));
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
    QSpinBox* m_level = new Summing<QSpinBox>;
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
    button->setMinimumWidth(20);
    button->setStyleSheet("padding: 2px 1px");
    return button;
}

QWidget* makeUnitPalette(Workspace& workspace)
{
    return new UnitPalette(workspace);
}

QWidget* makeTerrainPalette(Workspace& workspace, const TerrainItem& terrain, QMenu& addTerrain)
{
    return new TerrainPalette(workspace, terrain, addTerrain);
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
