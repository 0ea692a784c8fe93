#include "app/gui/main_window.h"

#include "app/gui/file_menu.h"
#include "app/gui/panes.h"
#include "app/gui/view_menu.h"
#include "widgets/board/battle_view.h"
#include "widgets/editor/edit_pane.h"
#include "widgets/panels/balance_panel.h"
#include "widgets/panels/battle_pane.h"
#include "widgets/panels/decision_panel.h"
#include "widgets/panels/log_view.h"
#include "widgets/panels/odds_badge.h"
#include "widgets/panels/problems_panel.h"
#include "widgets/panels/seed_box.h"
#include "widgets/panels/sight_panel.h"
#include "widgets/panels/transport_bar.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScrollArea>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

namespace sandtable {

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace)
    , m_battle(new BattlePane(workspace))
    , m_files(new FileMenu(workspace, *this))
    , m_tabs(makeBottomTabs())
{
    const auto useTheme = [this] {
        applyTheme(m_workspace.preferences.isOn(Switch::LightTheme) ? Theme::Light : Theme::Dark);
    };
    useTheme();
    connect(&workspace.preferences, &Preferences::changed, this, [useTheme](Switch which) {
        if (which == Switch::LightTheme)
            useTheme();
    });
    setWindowIcon(QIcon(":/icons/sandtable.svg"));
    resize(1440, 900);
    setCentralWidget(m_battle);
    m_panes =
        new Panes(*this, {new EditPane(workspace), new DecisionPanel(workspace), new SightPanel(workspace), m_tabs});
    m_panes->setParent(this);
    makeMenusAndToolBar();
    statusBar()->setSizeGripEnabled(false);
    m_battle->view().setFocus();

    connect(&workspace.document, &Document::changed, this,
            [this] { setWindowTitle(tr("%1 – Sandtable").arg(m_workspace.document.title())); });
    connect(&workspace.document, &Document::opened, this, [this] {
        statusBar()->showMessage(toQt(resolve(m_workspace.document.encounter()).description).simplified());
    });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_panes->remember();
    event->accept();
}

QTabWidget* MainWindow::makeBottomTabs()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("bottomTabs");
    auto* balance = new QScrollArea;
    balance->setWidgetResizable(true);
    balance->setWidget(new BalancePanel(m_workspace.odds));
    m_balance = balance;
    auto* problems = new ProblemsPanel(m_workspace);
    tabs->addTab(new LogView(m_workspace), tr("Log"));
    tabs->addTab(balance, tr("Balance"));
    tabs->addTab(problems, tr("Problems"));
    connect(&m_workspace.document, &Document::checked, tabs, [this, tabs, problems] {
        const Diagnostics& found = m_workspace.document.problems();
        tabs->setTabText(tabs->indexOf(problems),
                         found.empty() ? tr("Problems") : tr("Problems (%1)").arg(found.size()));
        if (hasErrors(found))
            showTab(problems);
    });
    return tabs;
}

void MainWindow::showTab(QWidget* page)
{
    Panes::reveal(*m_tabs);
    m_tabs->setCurrentWidget(page);
}

void MainWindow::makeMenusAndToolBar()
{
    auto* view = new ViewMenu(m_workspace.preferences, m_battle->view(), *this);
    m_panes->fillMenu(*view);
    auto* seed = new SeedBox(m_workspace.branches);
    menuBar()->addMenu(m_files);
    menuBar()->addMenu(view);
    QMenu* battle = menuBar()->addMenu(tr("&Battle"));
    battle->addActions(m_battle->transport().actions());
    battle->addSeparator();
    battle->addActions(seed->actions());
    menuBar()
        ->addMenu(tr("Ba&lance"))
        ->addAction(makeAction(
            this,
            {"showOdds", tr("Show the &Odds"), tr("Each side's wins, with their intervals"), "odds", tr("Ctrl+B")},
            [this] { showTab(m_balance); }));
    menuBar()->addMenu(makeHelpMenu());

    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("mainToolBar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    m_files->addTo(*bar);
    bar->addSeparator();
    bar->addWidget(seed);
    bar->addSeparator();
    view->addTo(*bar);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addWidget(new OddsBadge(m_workspace.odds));
    for (QAction* action : bar->actions())
        if (auto* button = qobject_cast<QToolButton*>(bar->widgetForAction(action)))
            button->setPopupMode(QToolButton::InstantPopup);
}

QMenu* MainWindow::makeHelpMenu()
{
    auto* menu = new QMenu(tr("&Help"), this);
    menu->addAction(makeAction(this, {"about", tr("&About Sandtable"), tr("Version and licences"), "help"}, [this] {
        QMessageBox::about(this, tr("About Sandtable"),
                           tr("Sandtable %1\n\nAn editor and simulator for combat encounters in grid games, under the "
                              "MIT licence.\n\nIt uses Qt (LGPL 3) and the Tiny5 font (SIL Open Font License 1.1).")
                               .arg(SANDTABLE_VERSION));
    }));
    return menu;
}

} // namespace sandtable
