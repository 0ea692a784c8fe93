#pragma once

#include "widgets/models/workspace.h"

namespace sandtable {

/// The unit on a tile of the shown battle, the forecast of striking it, what the terrain does and what will land there.
QString tooltipAt(const Workspace& workspace, Tile tile);

} // namespace sandtable
