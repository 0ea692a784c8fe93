#include "app/gui/file_menu.h"

#include "app/gui/tiled_actions.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/project/new_files.h"
#include "widgets/models/support/bundled.h"

#include <QFileDialog>

namespace sandtable {

FileMenu::FileMenu(Tabs& tabs, Opener& opener, QMenu& projectMenu, QWidget& window)
    : QMenu(tr("&File"), &window)
    , m_tabs(tabs)
    , m_opener(opener)
{
    addWaysToBegin();
    addMenu(&projectMenu);
    addSeparator();
    QAction* save =
        addNewAction(this, {"save", tr("&Save"), tr("Save what this tab shows"), "save", QKeySequence::Save},
                     [this] { m_tabs.saveCurrent(); });
    QAction* saveAll = addNewAction(
        this, {"saveAll", tr("Save A&ll"), tr("Save every tab that has changes"), {}, tr("Ctrl+Shift+A")}, [this] {
            if (m_tabs.saveAll(m_tabs.all()))
                emit m_tabs.noticed(tr("Everything is saved."));
        });
    m_toolActions << save;
    m_endOfOffers = addSeparator();
    addTabActions();
    addNewAction(this, {"quit", tr("&Quit"), tr("Close Sandtable"), {}, tr("Ctrl+Q")}, [&window] { window.close(); });
    const auto refresh = [this, save, saveAll] {
        save->setEnabled(m_tabs.current().history() != nullptr);
        saveAll->setEnabled(save->isEnabled() || m_tabs.all().size() > 1);
    };
    connect(&tabs, &Tabs::frontChanged, this, refresh);
    connect(&tabs, &Tabs::stateChanged, this, refresh);
}

void FileMenu::addWaysToBegin()
{
    QAction* create = addNewAction(
        this,
        {"new", tr("&New Encounter…"), tr("Start an encounter, blank or from a sample"), "new", QKeySequence::New},
        [this] { m_opener.createEncounter(); });
    QAction* createProject =
        addNewAction(this,
                     {"newProject", tr("New &Project…"), tr("Start a folder of encounters that share a rulebook"),
                      "new-project", tr("Ctrl+Shift+N")},
                     [this] { m_opener.createProject(); });
    QAction* open = addNewAction(
        this, {"open", tr("&Open a File…"), tr("Open an encounter or a replay"), "open", QKeySequence::Open},
        [this] { m_opener.chooseAndOpen(tr("Open"), tr("Encounters and replays (*.json)")); });
    QAction* openFolder = addNewAction(
        this,
        {"openFolder", tr("Open a &Folder…"), tr("Open any folder of encounters as a project"), "sidebar",
         tr("Ctrl+Shift+D")},
        [this] {
            const QString near = QFileInfo(DocumentFile::recentPaths().value(0)).path();
            if (const QString folder = QFileDialog::getExistingDirectory(parentWidget(), tr("Open a Folder"), near);
                !folder.isEmpty())
                m_opener.open(folder);
        });
    addNewAction(this,
                 {"openReplay", tr("Open a Repla&y…"), tr("Open a recorded battle"), "replay-open", tr("Ctrl+Shift+O")},
                 [this] { m_opener.chooseAndOpen(tr("Open Replay"), tr("Replays (*.json)")); });
    addMenu(makeRecentMenu());
    addMenu(makeSamplesMenu());
    QAction* import =
        addNewAction(this,
                     {"importTiled", tr("&Import a Map…"),
                      tr("Make an encounter of a Tiled, LDtk or Universal VTT map"), "import", tr("Ctrl+Shift+I")},
                     [this] {
                         if (const QString path = chooseTiledMap(*parentWidget()); !path.isEmpty())
                             m_opener.importTiled(path);
                     });
    m_ways = {createProject, create, openFolder, open, import};
    m_toolActions = {create, open};
}

void FileMenu::addTabActions()
{
    QMenu* menu = addMenu(tr("Ta&bs"));
    addNewAction(menu, {"startPage", tr("&Start Page"), tr("Recent work, the samples and the ways to begin"), "home"},
                 [this] { m_tabs.goHome(); });
    addNewAction(menu, {"nextTab", tr("&Next Tab"), tr("Turn to the tab on the right"), {}, tr("Ctrl+Tab")}, [this] {
        m_tabs.turnBy(1);
    })->setShortcuts({tr("Ctrl+Tab"), tr("Ctrl+PgDown")});
    addNewAction(menu,
                 {"previousTab", tr("&Previous Tab"), tr("Turn to the tab on the left"), {}, tr("Ctrl+Shift+Tab")},
                 [this] { m_tabs.turnBy(-1); })
        ->setShortcuts({tr("Ctrl+Shift+Tab"), tr("Ctrl+PgUp")});
    addNewAction(menu, {"closeTab", tr("&Close the Tab"), tr("Close the tab in front"), {}, tr("Ctrl+W")},
                 [this] { m_tabs.closeTabs({&m_tabs.current()}); });
}

QMenu* FileMenu::makeSamplesMenu()
{
    auto* menu = new QMenu(tr("Sa&mples"), this);
    menu->setIcon(themedIcon("samples"));
    for (const Encounter& sample : samples()) {
        const EncounterSpec spec = resolve(sample);
        addNewAction(menu, {"sample", plainCaption(toQt(spec.name)), toQt(spec.description)},
                     [this, &sample] { m_opener.playSample(sample); });
    }
    menu->addSeparator();
    std::size_t index = 0;
    for (const SampleCampaign& campaign : sampleCampaigns())
        addNewAction(menu,
                     {"sampleCampaign", tr("Campaign: %1…").arg(plainCaption(campaign.title)), campaign.description},
                     [this, chosen = index++] { m_opener.createProject(chosen); });
    return menu;
}

QMenu* FileMenu::makeRecentMenu()
{
    auto* menu = new QMenu(tr("Open &Recent"), this);
    menu->setObjectName("recentMenu");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& path : DocumentFile::recentPaths())
            menu->addAction(plainCaption(QDir::toNativeSeparators(path)), this, [this, path] { m_opener.open(path); });
        if (menu->isEmpty())
            menu->addAction(tr("No files yet"))->setEnabled(false);
    });
    return menu;
}

} // namespace sandtable
