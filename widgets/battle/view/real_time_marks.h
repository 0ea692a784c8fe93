#pragma once

#include "widgets/board/marks_item.h"
#include "widgets/board/unit_item.h"
#include "widgets/models/workspace.h"

// What a real-time fight adds to the board. It all follows from the state, so a paused tick shows it too.
namespace sandtable {

/// Turns the unit, and lunges and tints it in its swing.
void poseInRealTime(const Workspace& workspace, UnitId unit, UnitLook& look);

/// Telegraphs, the opponent that Space would punch, and the selected unit's path.
void drawRealTimeMarks(const Workspace& workspace, MarksItem& under, MarksItem& over);

} // namespace sandtable
