#pragma once

#include "widgets/models/workspace.h"

class QAction;

namespace sandtable {

/// One for each stock terrain. It adds that terrain, unless the encounter has one of its name, and takes up the brush.
QList<QAction*> makeTerrainPresets(Workspace& workspace, QObject* owner);

/// The actions as pictures with names, in as many columns as there is room for.
QWidget* makePresetGallery(const QList<QAction*>& presets);

} // namespace sandtable
