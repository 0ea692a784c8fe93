#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/workspace.h"

#include <QWidget>

// The rows under the map's tools. Each follows the editor's state by itself.
namespace sandtable {

class TerrainItem;

QToolButton* makeNarrowButton(QAction* action);

/// The terrain item supplies the swatches' art, and the menu is offered after them.
QWidget* makeTerrainPalette(Workspace& workspace, const TerrainItem& terrain, QMenu& addTerrain);
QWidget* makeUnitPalette(Workspace& workspace);
QWidget* makeHeightPalette(EditorState& editor);
QWidget* makeEdgePalette(EditorState& editor);

/// These take up their tool or, if it is in hand, go on to the next choice in its row.
void cycleHeightModes(EditorState& editor);
void cycleEdgeKinds(EditorState& editor);

} // namespace sandtable
