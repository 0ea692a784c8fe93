#pragma once

#include "widgets/board/marks_item.h"
#include "widgets/models/playback/playback.h"

namespace sandtable {

/// Draws what the AI means to do next, and the figure that it gave each tile, under and over the units.
void drawDecisionMarks(const Playback::Reasons& reasons, MarksItem& under, MarksItem& over);

} // namespace sandtable
