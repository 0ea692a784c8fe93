#pragma once

#include "widgets/board/shields_item.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// The cover of every standing unit and, faintly, of the tiles that a person's unit can move to.
void drawStandingCover(const Workspace& workspace, ShieldsItem& shields);
/// The cover of the tile under the pointer, or that which a large unit would have there. A flanked opponent's is in
/// another colour.
void drawPointedCover(const Workspace& workspace, ShieldsItem& shields);

} // namespace sandtable
