#include "app/gui/encounter_tab.h"

#include "app/gui/bottom_tabs.h"
#include "app/gui/encounter_files.h"
#include "app/gui/encounter_tools.h"
#include "app/gui/panes.h"
#include "widgets/battle/battle_pane.h"
#include "widgets/battle/cards/card_bar.h"
#include "widgets/battle/cards/curtain.h"
#include "widgets/battle/panels/decision_panel.h"
#include "widgets/battle/panels/hand_bar.h"
#include "widgets/battle/panels/log_view.h"
#include "widgets/battle/panels/seed_box.h"
#include "widgets/battle/panels/sight_panel.h"
#include "widgets/battle/panels/testing_actions.h"
#include "widgets/battle/panels/transport_bar.h"
#include "widgets/editor/edit_menu.h"
#include "widgets/editor/edit_pane.h"
#include "widgets/editor/story_window.h"
#include "widgets/editor/tool_bar.h"
#include "widgets/editor/type_palette.h"
#include "widgets/forms/field_form.h"
#include "widgets/lab/balance_pane.h"
#include "widgets/lab/odds_badge.h"
#include "widgets/lab/player_menu.h"
#include "widgets/lab/variant_prompts.h"

#include <QApplication>
#include <QMenuBar>
#include <QShowEvent>

namespace sandtable {

using Page = BottomTabs::Page;

EncounterTab::EncounterTab(Workbench& workbench, const WindowTools& tools)
    : m_workbench(workbench)
    , m_workspace(workbench.addWorkspace())
    , m_battle(new BattlePane(m_workspace))
    , m_edit(new EditPane(m_workspace))
    , m_tabs(new BottomTabs(m_workspace))
    , m_files(new EncounterFiles(m_workspace, workbench.documents, *this))
    , m_panes(new Panes(*this,
                        {m_edit, behindCurtain(m_workspace, m_edit), m_battle, new DecisionPanel(m_workspace),
                         new SightPanel(m_workspace), m_tabs}))
{
    makeMenusAndTools(tools);
    connectWishes();
    connectLabsBoard();
    setInView(false);
    Document* document = &m_workspace.document;
    connect(document, &Document::checked, this, &Tab::stateChanged);
    connect(document, &Document::pathChanged, this, &Tab::stateChanged);
    connect(&document->history(), &QUndoStack::cleanChanged, this, &Tab::stateChanged);
    connect(document, &Document::opened, this, [this] {
        if (isVisible())
            describe();
    });
    connect(&m_workspace, &Workspace::noticed, this, &Tab::noticed);
    connect(&m_workspace.branches, &Branches::refused, this, &Tab::refused);
    // The user may have been away repainting a sprite.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && isVisible())
            m_workspace.document.reloadSprites();
    });
}

// Its panes watch the workspace to the last, so they cannot be left for the base class to delete.
EncounterTab::~EncounterTab()
{
    hide();
    m_workspace.document.disconnect(this);
    m_workspace.document.history().disconnect(this);
    delete offers().badge;
    while (QWidget* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
    m_workbench.removeWorkspace(m_workspace);
}

bool EncounterTab::isDisposable() const
{
    const Branches& branches = m_workspace.branches;
    return path().isEmpty() && !isModified() && m_workspace.document.history().count() == 0
        && branches.all().size() == 1 && !branches.current().hasUnsavedOrders;
}

void EncounterTab::releaseForms()
{
    std::ranges::for_each(findChildren<FieldForm*>(), &FieldForm::release);
}

bool EncounterTab::save()
{
    return m_files->save();
}

bool EncounterTab::confirmLosingTheRest()
{
    return m_files->confirmLosingBranches();
}

void EncounterTab::leaveMode()
{
    m_panes->leave();
}

void EncounterTab::enterMode()
{
    if (!isVisible())
        return;
    m_panes->turnTo(m_workspace.preferences.mode());
    makeRoomForBoard();
}

void EncounterTab::giveUp()
{
    m_workbench.documents.discardChanges(m_workspace.document);
    m_files->autosave().discard();
}

void EncounterTab::showEvent(QShowEvent* event)
{
    if (event->spontaneous())
        return;
    setInView(true);
    m_panes->turnTo(m_workspace.preferences.mode());
    makeRoomForBoard();
    describe();
}

void EncounterTab::hideEvent(QHideEvent* event)
{
    if (event->spontaneous())
        return;
    m_workspace.playback.pause();
    if (m_workspace.variantDraft.changesTheRulebook())
        std::ignore = m_workspace.variantDraft.finish();
    m_panes->leave();
    setInView(false);
}

void EncounterTab::setInView(bool isInView)
{
    m_workspace.document.setInView(isInView);
    m_workspace.odds.setPaused(!isInView);
}

void EncounterTab::describe()
{
    emit noticed(toQt(resolve(m_workspace.document.encounter()).description).simplified());
}

void EncounterTab::connectWishes()
{
    constexpr int percentForLists = 28;
    Preferences* preferences = &m_workspace.preferences;
    connect(&m_workspace.editor, &EditorState::revealRequested, m_panes, &Panes::showEditor);
    connect(&m_workspace, &Workspace::measuringFrom, this, [this, preferences] {
        preferences->setMode(Mode::Test);
        m_tabs->showPage(Page::Balance);
    });
    connect(&m_workspace.hand, &Hand::tookOver, this, [this, preferences] {
        preferences->setMode(Mode::Test);
        if (!m_battle->isVisible())
            m_panes->leaveMaximised();
        m_battle->setFocus();
    });
    // A fight that goes on needs the hero's keys, whichever control resumed it.
    connect(&m_workspace.playback, &Playback::playingChanged, this, [this] {
        const QWidget* focused = QApplication::focusWidget();
        const bool isTyping = focused != nullptr && focused->testAttribute(Qt::WA_InputMethodEnabled);
        if (m_workspace.playback.isPlaying() && m_workspace.hero() && !isTyping)
            m_battle->setFocus();
    });
    connect(&m_workspace.lab, &Lab::watching, this, [this, preferences] {
        // The list of battles that it was picked from comes along.
        const bool wasInTheLab = preferences->mode() == Mode::Balance;
        preferences->setMode(Mode::Test);
        if (wasInTheLab && m_workspace.lab.listing())
            m_tabs->showPage(Page::Balance);
    });
    connect(&m_tabs->balance(), &BalancePane::wanted, this, [this, preferences](bool needsRoom) {
        if (needsRoom)
            preferences->setMode(Mode::Balance);
        m_tabs->showPage(Page::Balance);
    });
    for (const auto& [wanted, page] :
         {std::pair(&Workspace::planWanted, Page::Plan), std::pair(&Workspace::hindsightWanted, Page::Chances)})
        connect(&m_workspace, wanted, this, [this, shown = page] {
            m_tabs->showPage(shown);
            m_panes->raiseBottom(percentForLists);
        });
}

// Ghosts come and go with a button of the page, which must not move from under the pointer. So they keep their room.
void EncounterTab::connectLabsBoard()
{
    connect(&m_workspace.tint, &BoardTint::pageTurned, this, [this] {
        m_workspace.proposals.show(nullptr);
        makeRoomForBoard();
    });
    connect(&m_workspace.tint, &BoardTint::changed, this, [this, wasWanted = false]() mutable {
        if (const bool isWanted = m_workspace.tint.wantsTheBoard(); std::exchange(wasWanted, isWanted) != isWanted)
            makeRoomForBoard();
    });
    connect(&m_workspace.proposals, &Proposals::changed, this, [this] {
        if (!m_workspace.proposals.shown())
            return;
        makeRoomForBoard();
        // The other modes have the editor's map for the ghosts, and a battle may be being watched.
        if (m_workspace.preferences.mode() == Mode::Balance)
            m_workspace.branches.showStart();
    });
    connect(&m_workspace.variantDraft, &VariantDraft::changed, this, [this] {
        if (m_workspace.variantDraft.name())
            m_workspace.preferences.setMode(Mode::Design);
    });
}

void EncounterTab::makeRoomForBoard()
{
    m_panes->setBoardEnlarged(m_workspace.tint.wantsTheBoard() || m_workspace.proposals.shown());
}

EditMenu* EncounterTab::makeEditMenu()
{
    auto* edit = new EditMenu(m_workspace, *this);
    edit->addMenu(tr("T&ools"))->addActions(m_edit->tools().actions());
    edit->addMenu(tr("Unit T&ypes"))->addActions(m_edit->types().actions());
    m_edit->fillMenu(*edit);
    m_edit->offerPresets(edit->presets());
    auto* story = new StoryWindow(m_workspace, *this);
    QAction* tryStory =
        makeAction(this,
                   {"tryStory", tr("Try the Stor&y…"),
                    tr("Talk to a unit without a battle, and list where its choices lead"), "talk", tr("Ctrl+I")},
                   [story] {
                       story->show();
                       story->raise();
                       story->activateWindow();
                   });
    edit->addAction(tryStory);
    m_edit->offerStory(tryStory);
    return edit;
}

void EncounterTab::makeMenusAndTools(const WindowTools& tools)
{
    EditMenu* edit = makeEditMenu();
    auto* seed = new SeedBox(m_workspace.branches);
    auto* battle = new QMenu(tr("&Battle"), this);
    battle->addActions(m_battle->transport().actions() + seed->actions());
    auto* testing = new TestingActions(m_workspace, *battle);
    battle->addSeparator();
    battle->addActions(m_battle->handBar().actions() + m_battle->cardBar().actions());
    battle->addMenu(tr("&Log and Bookmarks"))->addActions(m_tabs->log().actions());
    addNewAction(battle, {"showConsole", tr("&Console"), tr("Type commands for the battle"), {}, tr("Ctrl+K")},
                 [this] { m_tabs->showPage(Page::Console); });
    QMenu* balance = makeBalanceMenu(testing->oddsFromHere());
    QAction* problems =
        makeAction(this, {"showProblems", tr("Pro&blems"), tr("List the encounter's errors and warnings")},
                   [this] { m_tabs->showPage(Page::Problems); });
    problems->setIconVisibleInMenu(false);
    edit->addAction(problems);

    auto* row = new EncounterTools(m_workspace,
                                   {tools.files + QList{m_files->saveReplayAction()}, edit->actions().first(2),
                                    tools.overlays, seed, *testing, problems, m_panes->bottomToggle()});
    auto* top = new QWidget;
    makeColumn(top, noGaps, {row, makeDraftBar(m_workspace)});
    setMenuWidget(top);
    auto* badge = new OddsBadge(m_workspace);
    row->layout()->addWidget(badge);
    // The window takes it to its corner, unless the menus are not in the window.
    badge->setVisible(QMenuBar().isNativeMenuBar());
    setOffers({edit,
               {battle, balance},
               m_files->actions(),
               m_panes->makeActions() << m_battle->cardBar().viewAsMenu()->menuAction(),
               badge});
}

QMenu* EncounterTab::makeBalanceMenu(QAction* oddsFromHere)
{
    auto* menu = new QMenu(tr("Ba&lance"), this);
    const auto addPage = [&](Page page, const ActionSpec& spec) {
        menu->addAction(makeAction(this, spec, [this, page] { m_tabs->showPage(page); }));
    };
    addNewAction(menu,
                 {"showOdds", tr("Show the &Odds"), tr("Each side's wins, with their intervals"), {}, tr("Ctrl+B")},
                 [this] { m_tabs->showPage(Page::Balance); });
    menu->addAction(oddsFromHere);
    menu->addMenu(makePlayerMenu(m_workspace.partyPlayer, *menu));
    addNewAction(menu,
                 {"showPlan",
                  tr("How to &Beat It"),
                  tr("The practised player's plan, in words and on the board"),
                  {},
                  tr("Ctrl+G")},
                 [this] { emit m_workspace.planWanted(); });
    addNewAction(menu,
                 {"showChances",
                  tr("&Where It Turned"),
                  tr("The party's chances along the shown battle, and what moved them"),
                  {},
                  tr("Ctrl+J")},
                 [this] { emit m_workspace.hindsightWanted(); });
    menu->addSeparator();
    menu->addActions(m_tabs->balance().actions());
    menu->addSeparator();
    addPage(Page::Units, {"showUnits", tr("All &Units"), tr("Every unit's stats, to edit in place"), {}, tr("Ctrl+U")});
    addPage(Page::Formulas,
            {"showFormulas",
             tr("&Formulas"),
             tr("Hit chance, damage, criticals and initiative, with a preview"),
             {},
             tr("Ctrl+F")});
    addPage(
        Page::Matchups,
        {"showMatchups", tr("&Matchups"), tr("Hit chance, damage and hits to a KO for each pair"), {}, tr("Ctrl+M")});
    return menu;
}

} // namespace sandtable
