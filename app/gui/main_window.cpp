#include "app/gui/main_window.h"

#include "app/gui/file_menu.h"
#include "app/gui/project_actions.h"
#include "app/gui/view_menu.h"
#include "widgets/common/typing.h"
#include "widgets/help/help_menu.h"
#include "widgets/models/support/bundled.h"
#include "widgets/project/project_panel.h"
#include "widgets/project/sample_gallery.h"
#include "widgets/project/start_page.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>

namespace sandtable {
namespace {

constexpr auto geometrySetting = "window/geometry";

class StartTab final : public Tab {
public:
    QString title() const override { return MainWindow::tr("Start"); }
};

// Whether the list shows is chosen for Test apart, since that needs the room most.
QString panelSetting(bool isTesting)
{
    return isTesting ? "window/projectListInTest" : "window/projectList";
}

} // namespace

MainWindow::MainWindow(Workbench& workbench)
    : m_workbench(workbench)
    , m_tabs(new Tabs)
    , m_opener(new Opener(workbench, *m_tabs))
    , m_projectActions(new ProjectActions(workbench, *m_tabs, *m_opener, *this))
    , m_files(new FileMenu(*m_tabs, *m_opener, *m_projectActions, *this))
    , m_view(new ViewMenu(workbench.preferences, *m_tabs, *this))
    , m_help(new HelpMenu(*this))
    , m_panel(new ProjectPanel(workbench.project, workbench.odds))
    , m_splitter(new QSplitter)
{
    constexpr QSize smallestWork(320, 180);
    new TypingGuard(this);
    useTheme();
    setWindowIcon(QIcon(":/icons/sandtable.svg"));
    setAcceptDrops(true);
    resize(1440, 900);
    statusBar()->setSizeGripEnabled(false);
    m_opener->setTools({m_files->toolActions(), m_view->toolActions()});
    connectProjectPanel();
    auto* work = new QWidget;
    makeColumn(work, noGaps, {makeTabRow(), {m_tabs, 1}});
    // Otherwise a tab that is half way through a change of layout could push the window off the screen.
    work->setMinimumSize(smallestWork);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_panel);
    m_splitter->addWidget(work);
    m_splitter->setStretchFactor(1, 1);
    setCentralWidget(m_splitter);
    m_tabs->setHome(makeStartTab());

    connect(m_tabs, &Tabs::frontChanged, this, &MainWindow::followFrontTab);
    connect(m_tabs, &Tabs::stateChanged, this, &MainWindow::refreshTitle);
    connect(m_tabs, &Tabs::noticed, this, [this](const QString& message) { statusBar()->showMessage(message); });
    connect(m_tabs, &Tabs::refused, this, [this](const QString& reason) {
        constexpr int shownMs = 8000;
        statusBar()->showMessage(reason, shownMs);
    });
    connect(&workbench.preferences, &Preferences::changed, this, [this](Setting which) {
        if (which == Setting::LightTheme)
            useTheme();
    });
    for (const QAction* mode : m_view->modes())
        connect(mode, &QAction::triggered, this, [this] {
            if (EncounterTab* last = m_opener->lastEncounter())
                m_tabs->open(last);
        });
    emit m_tabs->frontChanged();
    refreshProjectPanel();
}

// A tab's last words must find the rest of the window whole.
MainWindow::~MainWindow()
{
    const QSignalBlocker tabsBlocker(m_tabs);
    m_workbench.preferences.disconnect(this);
    m_workbench.project.disconnect(this);
    for (Tab* tab : m_tabs->all())
        tab->disconnect(m_tabs);
    for (Tab* tab : m_tabs->findChildren<Tab*>(Qt::FindDirectChildrenOnly))
        if (tab != &m_tabs->current())
            delete tab;
    delete &m_tabs->current();
}

Tab* MainWindow::makeStartTab()
{
    auto* page = new StartPage(m_files->waysToBegin());
    connect(page, &StartPage::openRequested, m_opener, &Opener::open);
    connect(page, &StartPage::rulebookChosen, this, [this](std::size_t index) { m_opener->createEncounter(index); });
    connect(&page->gallery(), &SampleGallery::campaignChosen, this,
            [this](std::size_t index) { m_opener->createProject(index); });
    connect(&page->gallery(), &SampleGallery::encounterChosen, this,
            [this](std::size_t index) { m_opener->playSample(samples()[index]); });
    auto* tab = new StartTab;
    tab->setCentralWidget(page);
    return tab;
}

QWidget* MainWindow::makeTabRow()
{
    auto* modes = new QFrame;
    modes->setObjectName("modes");
    modes->setProperty("helpTopic", "window.md#modes");
    QBoxLayout* buttons = makeRow(modes, {QMargins(1, 1, 1, 1), 1});
    for (QAction* mode : m_view->modes())
        buttons->addWidget(makeButton(mode, Qt::ToolButtonTextBesideIcon));
    auto* row = new QWidget;
    row->setObjectName("tabRow");
    makeRow(row, {QMargins(4, 0, 6, 0), 2},
            {makeButton(m_showPanel),
             makeButton(m_files->findChild<QAction*>("startPage")),
             {m_tabs->bar(), 1, Qt::AlignBottom},
             makeRow(nullptr, {QMargins(6, 2, 0, 3)}, {modes})});
    return row;
}

void MainWindow::connectProjectPanel()
{
    m_showPanel = makeAction(
        this,
        {"showProject", tr("The Project's &List"), tr("Show or hide the project's files"), "sidebar", Qt::Key_F12}, {});
    m_showPanel->setCheckable(true);
    m_showPanel->setIconVisibleInMenu(false);
    m_view->addAction(m_showPanel);
    connect(m_showPanel, &QAction::triggered, this, [this](bool isWanted) {
        QSettings().setValue(panelSetting(m_workbench.preferences.mode() == Mode::Test), isWanted);
        refreshProjectPanel();
    });
    m_panel->offer(m_files->toolActions().front());
    connect(m_panel, &ProjectPanel::openRequested, m_opener, &Opener::open);
    connect(m_panel, &ProjectPanel::newEncounterRequested, this, [this] { m_opener->createEncounter(); });
    connect(m_panel, &ProjectPanel::newCampaignRequested, m_projectActions, &ProjectActions::showCampaign);
    connect(m_panel, &ProjectPanel::menuRequested, m_projectActions, &ProjectActions::offerFor);
    connect(&m_workbench.preferences, &Preferences::modeChanged, this, [this] {
        m_tabs->current().leaveMode();
        refreshProjectPanel();
        m_tabs->current().enterMode();
    });
    connect(&m_workbench.project, &Project::opened, this, [this] {
        constexpr int usualWidth = 220;
        const int panelWidth = std::min(usualWidth, width() / 5);
        refreshProjectPanel();
        m_splitter->setSizes({panelWidth, width() - panelWidth});
    });
    connect(&m_workbench.project, &Project::opened, this, &MainWindow::refreshTitle);
}

void MainWindow::restorePlace()
{
    // Roughly the title bar and the borders, which are not known until the window is shown.
    constexpr QSize frame{16, 48};
    if (restoreGeometry(QSettings().value(geometrySetting).toByteArray()))
        return;
    if (const QSize fitting = size().boundedTo(screen()->availableSize() - frame); fitting != size()) {
        resize(fitting);
        setWindowState(Qt::WindowMaximized);
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_tabs->confirmLeaving(m_tabs->all()));
    if (event->isAccepted())
        QSettings().setValue(geometrySetting, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Opening may ask a question, which must not hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
        for (const QUrl& url : urls)
            m_opener->open(url.toLocalFile());
    });
    event->acceptProposedAction();
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/)
{
    refreshProjectPanel();
}

void MainWindow::followFrontTab()
{
    if (m_offering) {
        for (QAction* action : m_offering->offers().fileActions + m_offering->offers().viewActions) {
            m_files->removeAction(action);
            m_view->removeAction(action);
        }
        menuBar()->setCornerWidget(nullptr);
        if (QWidget* badge = m_offering->offers().badge; badge != nullptr && !menuBar()->isNativeMenuBar())
            badge->setParent(m_offering);
    }
    m_offering = &m_tabs->current();
    const Tab::Offers& offers = m_offering->offers();
    m_files->insertActions(m_files->endOfOffers(), offers.fileActions);
    m_view->addActions(offers.viewActions);
    menuBar()->clear();
    for (QMenu* menu : QList<QMenu*>{m_files, offers.editMenu, m_view} + offers.laterMenus + QList{m_help})
        if (menu != nullptr)
            menuBar()->addMenu(menu);
    // Beside the menus the odds stay in view in a narrow window, where a tool bar would fold them away.
    if (offers.badge != nullptr && !menuBar()->isNativeMenuBar()) {
        menuBar()->setCornerWidget(offers.badge);
        offers.badge->show();
        // So that the window does not jump at a tab that has none.
        menuBar()->setMinimumHeight(menuBar()->sizeHint().height());
    }
    if (offers.badge == nullptr)
        statusBar()->clearMessage();
    refreshTitle();
}

void MainWindow::refreshProjectPanel()
{
    constexpr int narrowestToTestBeside = 1700;
    const bool isOpen = !m_workbench.project.folder().isEmpty();
    const bool isTesting = m_workbench.preferences.mode() == Mode::Test;
    const bool isWanted =
        QSettings().value(panelSetting(isTesting), !isTesting || width() >= narrowestToTestBeside).toBool();
    m_showPanel->setEnabled(isOpen);
    m_showPanel->setChecked(isOpen && isWanted);
    m_panel->setVisible(isOpen && isWanted);
    // The tab is about to lay itself out, and must know its room.
    m_splitter->refresh();
}

void MainWindow::useTheme()
{
    applyTheme(m_workbench.preferences.isOn(Setting::LightTheme) ? Theme::Light : Theme::Dark, *this);
}

void MainWindow::refreshTitle()
{
    const Tab& tab = m_tabs->current();
    const QString file = tab.path().isEmpty() ? QString() : tr(" (%1)").arg(QFileInfo(tab.path()).fileName());
    // Doubled, the mark for unsaved changes is plain text.
    const auto plain = [](QString text) { return text.replace("[*]", "[*][*]"); };
    QStringList parts{plain(tab.title() + file) + "[*]", "Sandtable"};
    if (!m_workbench.project.folder().isEmpty())
        parts.insert(1, plain(m_workbench.project.name()));
    setWindowTitle(parts.join(" – "));
    setWindowModified(tab.isModified());
    m_panel->markCurrent(tab.path());
}

} // namespace sandtable
