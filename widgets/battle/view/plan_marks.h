#pragma once

#include "widgets/board/marks_item.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// Whether the plan is being read, has marks, and is for the encounter on the board.
bool showsPlanMarks(const Workspace& workspace);
/// Draws where the plan deploys and posts its units, and whom it goes for, under and over the units.
void drawPlanMarks(const World& world, const PlanAccount& account, MarksItem& under, MarksItem& over);

} // namespace sandtable
