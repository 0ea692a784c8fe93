#pragma once

#include "core/battle/turn_order.h"
#include "core/rules/command.h"
#include "core/rules/movement/movement.h"
#include "core/rules/world.h"

#include <vector>

// The turn clock: what one turn allows, and the time between turns.
namespace sandtable::turns {

/// Whether what is left of a unit's turn would pay for a move, and for any deed. Outside its turn, what the next one
/// will allow.
struct Allowance {
    bool move = true;
    bool action = true;
};
Allowance payableIn(const World& world, UnitId unit);

/// The same. Without traits there is one of each, so what the turn has done tells it more quickly.
inline Allowance allowanceOf(const World& world, UnitId unit)
{
    if (world.scenario().hasMechanics())
        return payableIn(world, unit);
    const std::optional<Turn>& turn = world.state().turn;
    return turn && turn->unit == unit ? Allowance{!turn->moved, !turn->acted} : Allowance{};
}

std::optional<Refusal> check(const World& world, Reach& reach, const Command& command);
void carryOut(World& world, Reach& reach, const Command& command, Events& events);

/// Ends the turn of a unit that has been knocked out during it or, where the rules have traits, stunned.
void dropFallenUnit(World& world, Events& events);

} // namespace sandtable::turns
