#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

#include <map>

namespace sandtable {

class TerrainItem;

/// The map's tools and terrains. Its `actions()` belong in a menu too.
class ToolBar : public QWidget {
    Q_OBJECT

public:
    /// The terrain item supplies the swatches' art.
    ToolBar(Workspace& workspace, const TerrainItem& terrain);

    /// How to use the tool in hand.
    QString hint() const;

private:
    void addOwnTerrain();
    void listOwnTerrain();
    void refresh();

    Workspace& m_workspace;
    const TerrainItem& m_terrain;
    std::map<ToolKind, QAction*> m_tools;
    std::map<char, QAction*> m_swatches;
    /// One swatch for all of the user's terrains, with a menu of them.
    QAction* m_ownTerrain = nullptr;
};

} // namespace sandtable
