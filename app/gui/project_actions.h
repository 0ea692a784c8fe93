#pragma once

#include "app/gui/opener.h"

#include <QMenu>

namespace sandtable {

/// What can be done to a project's files: renaming, copying and removing them, and finding a type in them. The menu's
/// own entries act on the tab in front.
class ProjectActions : public QMenu {
    Q_OBJECT

public:
    ProjectActions(Workbench& workbench, Tabs& tabs, Opener& opener, QWidget& window);

    /// The context menu of that file, or with an empty path that of the project.
    void offerFor(const QString& path, QPoint globalPoint);
    /// Opens the project's campaign, which is begun if there is none.
    void showCampaign();

private:
    /// The file that they act on; null for none.
    const ProjectFile* subject() const;
    void refresh();
    void rename(const ProjectFile& file);
    bool moveFile(EncounterTab& tab, const QString& to);
    void duplicate(const ProjectFile& file);
    void trash(const ProjectFile& file);
    void findUses(const QString& type);
    void followInCampaigns(const QString& rulebookPath, const Renaming& renaming);
    void offerToFollow(const QString& rulebookPath, const Renaming& renaming);

    Workbench& m_workbench;
    Tabs& m_tabs;
    Opener& m_opener;
    /// While a context menu is open.
    std::optional<QString> m_pointedAt;
    QAction* m_rename = nullptr;
    QAction* m_duplicate = nullptr;
    QAction* m_trash = nullptr;
    QAction* m_find = nullptr;
    QList<QAction*> m_needProject;
};

} // namespace sandtable
