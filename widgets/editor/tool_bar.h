#pragma once

#include "widgets/models/workspace.h"

#include <QWidget>

#include <map>

class QMenu;
class QStackedWidget;

namespace sandtable {

class TerrainItem;

/// The map's tools, over a row of whatever the tool in hand can lay down. Its `actions()` belong in a menu too.
class ToolBar : public QWidget {
    Q_OBJECT

public:
    /// The terrain item supplies the swatches' art, and the menu is offered after them.
    ToolBar(Workspace& workspace, const TerrainItem& terrain, QMenu& addTerrain);

    /// How to use the tool in hand.
    QString hint() const;

private:
    QLayout* makeTools();
    void takeUp(ToolKind kind);
    void refresh();

    Workspace& m_workspace;
    std::map<ToolKind, QAction*> m_tools;
    /// Terrain, heights, edges and units.
    QStackedWidget* m_palettes;
};

} // namespace sandtable
