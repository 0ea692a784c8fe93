#pragma once

#include "widgets/models/workspace.h"

class QWidget;

namespace sandtable {

/// Wraps a pane that shows the encounter as it is written. While the viewer may not see all of that, a notice takes
/// the pane's place.
QWidget* behindCurtain(Workspace& workspace, QWidget* pane);

} // namespace sandtable
