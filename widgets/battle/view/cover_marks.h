#pragma once

#include "widgets/battle/effects/step_animator.h"
#include "widgets/board/shields_item.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// The cover of every unit that stands still and, faintly, of the tiles that a person's unit can move to.
void drawStandingCover(const Workspace& workspace, const StepAnimator& animator, ShieldsItem& shields);
/// The cover of the tile under the pointer, or that which a large unit would have there. A flanked opponent's is in
/// another colour.
void drawPointedCover(const Workspace& workspace, ShieldsItem& shields);

} // namespace sandtable
