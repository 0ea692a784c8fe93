#pragma once

#include "core/rules/movement/movement.h"

namespace sandtable {

/// Whether a trigger of the rules' own may break in on a move.
inline bool walksStepByStep(const Arsenal& arsenal)
{
    return arsenal.hasMechanics
        && (arsenal.awaits(Moment::BeforeStep) || arsenal.awaits(Moment::Step) || arsenal.awaits(Moment::Sees)
            || arsenal.awaits(Moment::Seen));
}

/// Turn clock: moves a unit to a cell of the reach that has been searched for it.
void walkTo(World& world, const Reach& reach, UnitId unit, Cell to, Events& events);

} // namespace sandtable
