#pragma once

#include "core/rules/command.h"
#include "core/rules/movement/reach.h"
#include "core/rules/world.h"

#include <span>
#include <vector>

namespace sandtable {

/// Why the unit could not stop with its top left on the tile, however far it moved.
std::optional<Refusal> checkStop(const World& world, UnitId unit, Tile tile);
/// Whether the two would each have room, and ground that it can be on, in the other's place.
bool canChangePlaces(const World& world, UnitId one, UnitId other);

/// That cell or, if the unit cannot stop there, the nearest that it connects to where it can.
std::optional<Cell> freeCellNear(const World& world, UnitId unit, Cell wanted);

/// Allies and the knocked out can be walked through, unless the rules say otherwise.
inline bool barsTheWay(const World& world, SideId side, UnitId other)
{
    const BoardRules& rules = world.rules().board;
    if (!world.isStanding(other))
        return rules.bodies == BodyRule::Solid && !world.isAway(other) && world.isKnockedOut(other);
    return world.sideOf(other) != side || rules.alliesBlock;
}

/// Whether another unit bars the way on any cell that it would fill there.
bool isBarredTo(const World& world, UnitId unit, Cell cell);

/// Of one move: in its own turn, less what it has spent of a move that it has split.
inline int movementLeft(const World& world, UnitId unit)
{
    const std::optional<Turn>& turn = world.state().turn;
    const int spent = turn && turn->spent > 0 && turn->unit == unit && world.unit(unit).isRefilled ? turn->spent : 0;
    return std::max(0, world.movementOf(unit) - spent);
}

} // namespace sandtable
