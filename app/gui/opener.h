#pragma once

#include "app/gui/campaign_tab.h"
#include "app/gui/encounter_tab.h"
#include "app/gui/tabs.h"
#include "widgets/models/project/opening.h"

#include <QPointer>

namespace sandtable {

/// Opens files, folders and new work in the window's tabs.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Workbench& workbench, Tabs& tabs);

    /// For the tabs that are made from now on.
    void setTools(WindowTools tools) { m_tools = std::move(tools); }

    /// Opens a file or a folder, and takes a Tiled map as it is guessed. If it returns errors, nothing has changed.
    Diagnostics load(const QString& path);
    /// Loads, with a dialog for a Tiled map, and reports any errors.
    void open(const QString& path);
    void chooseAndOpen(const QString& title, const QString& filter);
    EncounterTab& openEncounter(Opening opening);
    /// The tab of that encounter's file, which is added behind if need be. Null, after a message, if it is unreadable.
    EncounterTab* tabBehind(const QString& path);
    /// Likewise for a project file, which need not exist yet.
    CampaignTab& campaignBehind(const QString& path);
    void importTiled(const QString& path);
    void playSample(const Encounter& sample);
    /// In a project, it is saved there at once. `shipped` is the rulebook to suggest, of those in the program.
    void createEncounter(std::optional<std::size_t> shipped = {});
    void createProject(std::optional<std::size_t> sample = {});
    /// Closes every tab first; false if the user would rather not. An empty folder only closes the project.
    bool openProject(const QString& folder);
    /// Offers the work that a crash left unsaved.
    void offerRecovery();

    /// The one that was last in front; null if none is open.
    EncounterTab* lastEncounter() const;
    /// Whether a project has yet to show its first tab.
    bool isOpeningProject() const { return m_isOpeningProject; }

signals:
    void tabMade(sandtable::EncounterTab& tab);

private:
    void noteFrontTab();
    EncounterTab& makeTab();
    EncounterTab& vacantTab();
    bool showRulebook(const QString& path);
    void openFirstOfProject();
    void openImported(Encounter encounter);
    void openProjectAround(const QString& path);

    Workbench& m_workbench;
    Tabs& m_tabs;
    WindowTools m_tools;
    /// The last that was in front is first.
    QList<QPointer<EncounterTab>> m_recent;
    bool m_isOpeningProject = false;
};

} // namespace sandtable
