#pragma once

#include "widgets/models/project/project_odds.h"
#include "widgets/models/workspace.h"

#include <list>

namespace sandtable {

/// The models of one window: what its tabs share, and a workspace for each encounter that is open.
class Workbench {
public:
    Preferences preferences;
    OpenDocuments documents;
    Project project{documents};
    ProjectOdds odds{project};

    Workspace& addWorkspace()
    {
        Workspace& workspace = m_workspaces.emplace_back(preferences, project);
        documents.add(workspace.document);
        return workspace;
    }

    /// Whatever shows it must have gone.
    void removeWorkspace(Workspace& workspace)
    {
        documents.remove(workspace.document);
        m_workspaces.remove_if([&](const Workspace& one) { return &one == &workspace; });
    }

private:
    std::list<Workspace> m_workspaces;
};

} // namespace sandtable
