#include "widgets/editor/edit_pane.h"

#include "widgets/editor/entry_page.h"
#include "widgets/editor/map_view.h"
#include "widgets/editor/next_steps.h"
#include "widgets/editor/preset_dialog.h"
#include "widgets/editor/rulebook_actions.h"
#include "widgets/editor/terrain_presets.h"
#include "widgets/editor/tool_bar.h"
#include "widgets/editor/type_palette.h"
#include "widgets/editor/types_page.h"
#include "widgets/forms/field_form.h"
#include "widgets/look/theme.h"

#include <QMenu>
#include <QPainter>
#include <QTabBar>
#include <QTabWidget>

namespace sandtable {
namespace {

constexpr QSize smallestPane(250, 300);
constexpr int narrowestForms = 310;
constexpr int widestForms = 470;
constexpr int narrowestSideBySide = 2 * narrowestForms + 20;
constexpr int narrowestWithRoomyTabs = 330;
// Lower than this, the map and the forms cannot both be used when one is above the other.
constexpr int lowestStacked = 470;
constexpr int percentForPreview = 27;
constexpr int lowestPreview = 170;
constexpr int lowestWithPreview = 560;

// It ends in dots where it would be cut off.
class HintLabel final : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setPen(themeColors().muted);
        painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width() - 6));
    }
};

} // namespace

EditPane::EditPane(Workspace& workspace)
    : QSplitter(Qt::Vertical)
    , m_workspace(workspace)
    , m_map(new MapView(workspace))
    , m_hint(new HintLabel)
    , m_palette(new TypePalette(workspace))
    , m_unitForm(new FieldForm("unitForm", selectedUnitsTarget(workspace)))
    , m_typeForm(new FieldForm("typeForm", chosenTypeTarget(workspace)))
    , m_pages{new EntryPage(workspace, {"rulesForm", {Catalog::KnownAttacks}, EntryPage::Lead::Rules}),
              new EntryPage(workspace,
                            {"terrainForm",
                             {Catalog::Terrain},
                             EntryPage::Lead::Nothing,
                             tr("Click a terrain to add it, and then drag on the map to paint it.")}),
              new EntryPage(
                  workspace,
                  {"goalsForm", {Catalog::Objectives, Catalog::Zones, Catalog::Waves}, EntryPage::Lead::Goals}),
              new EntryPage(workspace,
                            {"abilitiesForm",
                             {Catalog::Abilities, Catalog::Statuses, Catalog::Traits, Catalog::Resources},
                             EntryPage::Lead::Nothing,
                             tr("Start from a preset, such as poison or overwatch, or add an ability, status, trait or "
                                "resource of your own. "
                                "Then give it to a unit or a type in its own form.")})}
    , m_tabs(makeForms())
    , m_tools(new ToolBar(workspace, m_map->terrain(), m_pages[1]->addMenu()))
{
    setChildrenCollapsible(false);
    addRulebookActions(workspace, m_pages.front()->addMenu());
    addStartingPoints();
    m_switch->setObjectName("mapOrForms");
    m_switch->addTab(tr("Map"));
    m_switch->addTab(tr("Forms"));
    m_switch->setFixedHeight(fontMetrics().height() + 14);
    m_switch->hide();
    addWidget(m_switch);
    addWidget(m_mapPart = makeMapPart());
    m_previewHolder->setObjectName("previewHolder");
    makeColumn(m_previewHolder, noGaps);
    m_column->addWidget(m_tabs);
    m_column->addWidget(m_previewHolder);
    m_column->setCollapsible(0, false);
    m_column->setStretchFactor(0, 1);
    m_column->setMinimumWidth(smallestPane.width());
    m_previewHolder->hide();
    addWidget(m_column);
    setStretchFactor(indexOf(m_mapPart), 1);
    connect(m_switch, &QTabBar::currentChanged, this, &EditPane::showParts);
    connect(m_column, &QSplitter::splitterMoved, this, [this] { m_isPreviewSizedByHand = true; });
    connect(this, &QSplitter::splitterMoved, this, [this] { m_isDividedByHand = true; });
    connect(&workspace.editor, &EditorState::revealRequested, this, &EditPane::reveal);
    connect(&workspace.selection, &Selection::pointerChanged, this, &EditPane::refreshHint);
    connect(&workspace.document, &Document::checked, this, &EditPane::refreshHint);
    connect(&workspace.editor, &EditorState::changed, this, [this] {
        const ToolKind tool = m_workspace.editor.tool();
        if (std::exchange(m_lastTool, tool) != tool && tool == ToolKind::Unit)
            m_tabs->setCurrentWidget(m_palette->parentWidget());
        refreshHint();
    });
}

void EditPane::addStartingPoints()
{
    EntryPage& terrain = *m_pages[1];
    const QList<QAction*> stockTerrain = makeTerrainPresets(m_workspace, this);
    terrain.addMenu().addSeparator();
    terrain.addMenu().addActions(stockTerrain);
    terrain.offerWhileEmpty(makePresetGallery(stockTerrain));

    const auto presetsFor = [this](const char* name, const QString& text, std::function<std::vector<Owner>()> bearers) {
        return makeAction(this, {name, text, tr("Add a ready-made mechanic, such as overwatch or poison")},
                          [this, bearers = std::move(bearers)] { PresetDialog(m_workspace, bearers(), this).exec(); });
    };
    const auto selected = [this] { return m_workspace.selectedOwners(); };
    const auto chosenType = [this] {
        return std::vector{findType(m_workspace.document.encounter(), m_workspace.editor.unitType()).value_or(Owner{})};
    };
    EntryPage& mechanics = *m_pages[3];
    QAction* presets = presetsFor("addPreset", tr("From a &Preset…"), selected);
    mechanics.addMenu().insertAction(mechanics.addMenu().insertSeparator(mechanics.addMenu().actions().front()),
                                     presets);
    QPushButton* browse = makePlainButton("browsePresets", tr("Browse the Presets…"));
    connect(browse, &QPushButton::clicked, presets, &QAction::trigger);
    auto* start = new QWidget;
    makeColumn(start, {QMargins(8, 2, 8, 2)}, {{browse, 0, Qt::AlignLeft}, {}});
    mechanics.offerWhileEmpty(start);

    const QString invitation = tr("+ Ready-made trait or ability…");
    m_unitForm->offerNear("abilities", presetsFor("presetForUnit", invitation, selected));
    m_typeForm->offerNear("abilities", presetsFor("presetForType", invitation, chosenType));
    QAction* ownStats =
        makeAction(this, {"declareStats", tr("+ Stats of your own…"), tr("Add stats that every unit has")},
                   [this] { reveal({m_workspace.rulesOwner(), "rules.stats"}); });
    for (FieldForm* form : {m_unitForm, m_typeForm})
        form->offerNear("stats.health", ownStats);
}

void EditPane::fillMenu(QMenu& menu) const
{
    for (const EntryPage* page : m_pages)
        menu.addMenu(m_tabs->tabText(m_tabs->indexOf(page)))->addActions(page->actions());
}

void EditPane::offerPresets(const QList<QAction*>& presets)
{
    auto* row = new QWidget;
    QBoxLayout* layout = makeRow(row, {QMargins(8, 0, 8, 0)}, {{makeLabel(tr("Presets"), "muted"), 1}});
    for (QAction* preset : presets)
        layout->addWidget(makeButton(preset, Qt::ToolButtonTextOnly));
    static_cast<QBoxLayout*>(m_pages.front()->layout())->insertWidget(1, row);
    connect(&m_workspace.document, &Document::checked, row, [this, row] {
        row->setVisible(resolve(m_workspace.document.encounter()).rules.clock == ClockKind::RealTime);
    });
}

void EditPane::offerStory(QAction* open)
{
    QToolButton* button = makeButton(open, Qt::ToolButtonTextBesideIcon);
    static_cast<QBoxLayout*>(m_unitForm->layout())->insertWidget(1, button);
    button->hide();
    const auto refresh = [this, button] {
        button->setVisible(std::ranges::any_of(m_workspace.document.units(), [this](const UnitSpec& unit) {
            return !unit.story.file.empty() && m_workspace.selection.contains(unit.id);
        }));
    };
    connect(&m_workspace.document, &Document::checked, button, refresh);
    connect(&m_workspace.selection, &Selection::unitsChanged, button, refresh);
}

void EditPane::setPreview(QWidget* preview)
{
    if (preview == m_preview && preview != nullptr && preview->parentWidget() == m_previewHolder)
        return;
    if (m_preview && m_preview->parentWidget() == m_previewHolder)
        m_preview->setParent(nullptr);
    m_preview = preview;
    if (preview != nullptr) {
        m_previewHolder->layout()->addWidget(preview);
        preview->show();
    }
    showPreview();
}

void EditPane::setPreviewAlone(bool isAlone)
{
    m_isPreviewAlone = isAlone;
    m_isPreviewSizedByHand = false;
    m_tabs->setHidden(isAlone);
    showPreview();
}

void EditPane::setMapShown(bool isShown)
{
    m_isMapShown = isShown;
    showParts();
}

void EditPane::showParts()
{
    const bool takeTurns = m_isMapShown && orientation() == Qt::Vertical && height() < lowestStacked;
    m_switch->setVisible(takeTurns);
    m_mapPart->setVisible(m_isMapShown && (!takeTurns || m_switch->currentIndex() == 0));
    m_column->setVisible(!takeTurns || m_switch->currentIndex() == 1);
    if (!m_isDividedByHand || takeTurns)
        shareRoom();
}

void EditPane::showPreview()
{
    const bool isWanted = m_preview && (m_isPreviewAlone || height() >= lowestWithPreview);
    m_previewHolder->setVisible(isWanted);
    if (const int previewHeight = std::max(lowestPreview, height() * percentForPreview / 100);
        isWanted && !m_isPreviewSizedByHand)
        m_column->setSizes({height() - m_column->handleWidth() - previewHeight, previewHeight});
}

QSize EditPane::minimumSizeHint() const
{
    // That of the stacked form even while side by side, or the pane could never be narrowed again.
    return smallestPane;
}

void EditPane::resizeEvent(QResizeEvent* event)
{
    if (const Qt::Orientation wanted = width() >= narrowestSideBySide ? Qt::Horizontal : Qt::Vertical;
        wanted != orientation()) {
        setOrientation(wanted);
        m_isDividedByHand = false;
    }
    QSplitter::resizeEvent(event);
    showParts();
    showPreview();
    if (const bool isNarrow = m_column->width() < narrowestWithRoomyTabs;
        m_tabs->tabBar()->property("narrow") != isNarrow) {
        m_tabs->tabBar()->setProperty("narrow", isNarrow);
        // This makes it measure its tabs again.
        m_tabs->tabBar()->setStyleSheet(isNarrow ? "QTabBar::tab { padding: 6px 1px; font-size: 11px; }" : "");
    }
}

void EditPane::shareRoom()
{
    const bool isSideBySide = orientation() == Qt::Horizontal;
    const int forms = isSideBySide ? std::clamp(width() * 33 / 100, narrowestForms, widestForms) : height() * 56 / 100;
    setSizes({m_switch->isHidden() ? 0 : m_switch->height(),
              (isSideBySide ? width() : height()) - handleWidth() - forms, forms});
}

QWidget* EditPane::makeMapPart()
{
    QBoxLayout* status = makeRow(nullptr, {QMargins(8, 2, 8, 2)}, {{m_hint, 1}, m_place});
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    for (QLabel* label : {m_hint, m_place})
        label->setStyleSheet("font-size: 11px");
    auto* part = new QWidget;
    part->setMinimumSize(smallestPane.width(), smallestPane.height() / 2 - handleWidth());
    makeColumn(part, noGaps, {m_tools, new NextSteps(m_workspace), {m_map, 1}, status});
    return part;
}

QTabWidget* EditPane::makeForms()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("formTabs");
    tabs->setMinimumSize(smallestPane.width(), smallestPane.height() / 2);
    tabs->setDocumentMode(true);
    tabs->setUsesScrollButtons(true);
    tabs->setElideMode(Qt::ElideNone);
    tabs->tabBar()->setExpanding(true);
    tabs->tabBar()->setDrawBase(false);
    tabs->addTab(m_unitForm, tr("Unit"));
    tabs->addTab(new TypesPage(m_palette, m_typeForm), tr("Types"));
    tabs->addTab(m_pages[3], tr("Abilities"));
    tabs->addTab(m_pages[0], tr("Rules"));
    tabs->addTab(m_pages[1], tr("Terrain"));
    tabs->addTab(m_pages[2], tr("Goals"));
    tabs->addTab(new FieldForm("effectsForm", effectsTarget(m_workspace.preferences)), tr("Effects"));
    return tabs;
}

void EditPane::reveal(const FieldPath& path)
{
    if (m_switch->isVisible())
        m_switch->setCurrentIndex(1);
    for (EntryPage* page : m_pages) {
        if (!page->lists(path))
            continue;
        page->choose(path.owner);
        m_tabs->setCurrentWidget(page);
        page->form().focusField(path.key);
        return;
    }
    FieldForm* form = m_typeForm;
    if (path.owner.kind == Owner::Kind::Unit) {
        form = m_unitForm;
    } else if (path.owner.kind == Owner::Kind::UnitType) {
        m_workspace.editor.setUnitType(path.owner.name, m_workspace.editor.side());
    } else {
        m_workspace.editor.setTool(ToolKind::Unit);
    }
    m_tabs->setCurrentWidget(form == m_typeForm ? m_typeForm->parentWidget() : form);
    form->focusField(path.key);
}

void EditPane::refreshHint()
{
    const TileMap& map = m_workspace.document.encounter().map;
    const std::optional<Selection::Pointer>& pointer = m_workspace.selection.pointer();
    m_hint->setText(m_tools->hint());
    m_hint->setToolTip(plainTooltip(m_hint->text()));
    if (!pointer || !map.contains(pointer->tile))
        m_place->setText(tr("%1 × %2").arg(map.width()).arg(map.height()));
    else if (map.heights.empty())
        m_place->setText(toQt(toText(pointer->tile)));
    else
        m_place->setText(tr("%1, level %2").arg(toQt(toText(pointer->tile))).arg(map.levelAt(pointer->tile)));
}

} // namespace sandtable
