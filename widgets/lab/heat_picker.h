#pragma once

#include "widgets/models/workspace.h"

class QWidget;

namespace sandtable {

/// Chooses which of the batch's heat maps colours the board, and of which side.
QWidget* makeHeatPicker(Workspace& workspace);

} // namespace sandtable
