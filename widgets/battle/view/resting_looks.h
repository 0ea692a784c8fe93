#pragma once

#include "widgets/board/unit_item.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// By unit: how each looks at the cursor, once any animation is over.
std::vector<UnitLook> restingLooks(const Workspace& workspace);

} // namespace sandtable
