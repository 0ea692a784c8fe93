#include "app/gui/main_window.h"

#include "app/gui/bottom_tabs.h"
#include "app/gui/file_menu.h"
#include "app/gui/panes.h"
#include "app/gui/view_menu.h"
#include "widgets/battle/battle_pane.h"
#include "widgets/battle/cards/card_bar.h"
#include "widgets/battle/cards/curtain.h"
#include "widgets/battle/panels/decision_panel.h"
#include "widgets/battle/panels/hand_bar.h"
#include "widgets/battle/panels/seed_box.h"
#include "widgets/battle/panels/sight_panel.h"
#include "widgets/battle/panels/testing_actions.h"
#include "widgets/battle/panels/transport_bar.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/common/typing.h"
#include "widgets/editor/edit_menu.h"
#include "widgets/editor/edit_pane.h"
#include "widgets/editor/story_window.h"
#include "widgets/editor/tool_bar.h"
#include "widgets/editor/type_palette.h"
#include "widgets/lab/balance_pane.h"
#include "widgets/lab/odds_badge.h"
#include "widgets/lab/player_menu.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace sandtable {

using Page = BottomTabs::Page;

namespace {

// Of the window's height, for the bottom pane.
constexpr int percentForCharts = 44;
constexpr int percentForLists = 28;

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace)
    , m_battle(new BattlePane(workspace))
    , m_edit(new EditPane(workspace))
    , m_tabs(new BottomTabs(workspace))
    , m_files(new FileMenu(workspace, *this))
{
    new TypingGuard(this);
    useTheme();
    setWindowIcon(QIcon(":/icons/sandtable.svg"));
    setAcceptDrops(true);
    resize(1440, 900);
    setCentralWidget(m_battle);
    QWidget* edit = behindCurtain(workspace, m_edit);
    m_panes = new Panes(*this, {edit, new DecisionPanel(workspace), new SightPanel(workspace), m_tabs});
    makeMenusAndToolBar();
    statusBar()->setSizeGripEnabled(false);
    m_battle->view().setFocus();

    Document* document = &workspace.document;
    connect(document, &Document::checked, this, &MainWindow::refreshTitle);
    connect(document, &Document::pathChanged, this, &MainWindow::refreshTitle);
    connect(&document->history(), &QUndoStack::cleanChanged, this, &MainWindow::refreshTitle);
    connect(document, &Document::opened, this, [this, document] {
        statusBar()->showMessage(toQt(resolve(document->encounter()).description).simplified());
    });
    connect(&workspace, &Workspace::noticed, this,
            [this](const QString& message) { statusBar()->showMessage(message); });
    connect(&workspace.editor, &EditorState::revealRequested, edit->parentWidget(), &QWidget::show);
    connect(&workspace.preferences, &Preferences::changed, this, [this](Setting which) {
        if (which == Setting::LightTheme)
            useTheme();
    });
    connect(&workspace.hand, &Hand::tookOver, this, [this] {
        if (m_battle->isHidden())
            m_panes->leaveMaximised();
        m_battle->setFocus();
    });
    // The user may have been away repainting a sprite.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [document](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            document->reloadSprites();
    });
    connect(&m_tabs->balance(), &BalancePane::wanted, this, [this](bool needsRoom) {
        if (needsRoom)
            m_panes->raiseBottom(percentForCharts);
    });
    for (const auto& [wanted, page] :
         {std::pair(&Workspace::planWanted, Page::Plan), std::pair(&Workspace::hindsightWanted, Page::Chances)})
        connect(&workspace, wanted, this, [this, shown = page] {
            m_tabs->showPage(shown);
            m_panes->raiseBottom(percentForLists);
        });
    connect(m_panes, &Panes::arranged, this, [this](Panes::Layout layout) {
        if (layout == Panes::Layout::Tuning)
            m_tabs->showPage(Page::Units);
    });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->confirmClose());
    if (event->isAccepted())
        m_panes->remember();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Opening may ask a question, which must not hold up the program that the file came from.
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    QTimer::singleShot(0, this, [this, path] { m_files->open(path); });
    event->acceptProposedAction();
}

void MainWindow::makeMenusAndToolBar()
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
    auto* view = new ViewMenu(m_workspace.preferences, m_battle->view(), *this);
    view->addMenu(m_battle->cardBar().viewAsMenu());
    view->addSeparator();
    m_panes->fillMenu(*view);
    auto* seed = new SeedBox(m_workspace.branches);
    auto* battle = new QMenu(tr("&Battle"), this);
    battle->addActions(m_battle->transport().actions() + seed->actions());
    auto* testing = new TestingActions(m_workspace, *battle);
    battle->addSeparator();
    battle->addActions(m_battle->handBar().actions() + m_battle->cardBar().actions());
    battle->addAction(makeAction(this,
                                 {"showConsole", tr("&Console"), tr("Type commands for the battle"), {}, tr("Ctrl+K")},
                                 [this] { m_tabs->showPage(Page::Console); }));
    for (QMenu* menu :
         QList<QMenu*>{m_files, edit, view, battle, makeBalanceMenu(testing->oddsFromHere()), makeHelpMenu()})
        menuBar()->addMenu(menu);

    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("mainToolBar");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);
    m_files->addTo(*bar);
    bar->addSeparator();
    edit->addTo(*bar);
    bar->addSeparator();
    view->addTo(*bar);
    bar->addSeparator();
    bar->addWidget(seed);
    testing->addTo(*bar);
    for (QAction* action : bar->actions())
        if (auto* button = qobject_cast<QToolButton*>(bar->widgetForAction(action)))
            button->setPopupMode(QToolButton::InstantPopup);
    // Beside the menus the odds stay in view in a narrow window, where a tool bar would fold them away.
    if (menuBar()->isNativeMenuBar())
        bar->addWidget(new OddsBadge(m_workspace));
    else
        menuBar()->setCornerWidget(new OddsBadge(m_workspace));
}

QMenu* MainWindow::makeBalanceMenu(QAction* oddsFromHere)
{
    auto* menu = new QMenu(tr("Ba&lance"), this);
    const auto addPage = [&](Page page, const ActionSpec& spec) {
        menu->addAction(makeAction(this, spec, [this, page] { m_tabs->showPage(page); }));
    };
    addPage(Page::Balance,
            {"showOdds", tr("Show the &Odds"), tr("Each side's wins, with their intervals"), {}, tr("Ctrl+B")});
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

QMenu* MainWindow::makeHelpMenu()
{
    auto* menu = new QMenu(tr("&Help"), this);
    menu->addAction(makeAction(this, {"about", tr("&About Sandtable"), tr("Version and licences"), "help"}, [this] {
        QMessageBox::about(
            this, tr("About Sandtable"),
            tr("Sandtable %1\n\nAn editor and simulator for combat encounters in grid games, under the "
               "MIT licence. This program links Qt Charts, and so as a whole is under the GPL 3.\n\nIt uses Qt (LGPL "
               "3), inkjs and Chart.js (MIT) and the Tiny5 font (SIL Open Font License 1.1).")
                .arg(SANDTABLE_VERSION));
    }));
    return menu;
}

void MainWindow::useTheme()
{
    applyTheme(m_workspace.preferences.isOn(Setting::LightTheme) ? Theme::Light : Theme::Dark);
}

void MainWindow::refreshTitle()
{
    const Document& document = m_workspace.document;
    const QString file = document.path().isEmpty() ? QString() : tr(" (%1)").arg(QFileInfo(document.path()).fileName());
    // Doubled, the mark for unsaved changes is plain text.
    setWindowTitle(tr("%1[*] – Sandtable").arg(QString(document.title() + file).replace("[*]", "[*][*]")));
    setWindowModified(document.isModified());
}

} // namespace sandtable
