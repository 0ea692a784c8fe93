#pragma once

#include "widgets/board/marks_item.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// What a click would do, or else the line of sight to the pointer. There must be a battle.
void drawPointerMarks(const Workspace& workspace, MarksItem& marks);
/// The move of a large unit that a click would order, which is worth showing as a ghost.
std::optional<Move> largeMovePointedAt(const Workspace& workspace);

} // namespace sandtable
