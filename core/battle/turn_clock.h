#pragma once

#include "core/battle/turn_order.h"
#include "core/rules/command.h"
#include "core/rules/movement/movement.h"
#include "core/rules/world.h"

#include <vector>

// The turn clock: what one turn allows, and the time between turns.
namespace sandtable::turns {

/// What is left of a unit's turn. Outside its turn, what the next one will allow.
struct Allowance {
    bool move = true;
    bool action = true;
};
Allowance allowanceOf(const World& world, UnitId unit);

std::optional<Refusal> check(const World& world, Reach& reach, const NextTurn& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Move& command);
std::optional<Refusal> check(const World& world, Reach& reach, const TakeBack& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Attack& command);
std::optional<Refusal> check(const World& world, Reach& reach, const EndTurn& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Delay& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Talk& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Flip& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Knock& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Activate& command);
std::optional<Refusal> check(const World& world, Reach& reach, const Use& command);
std::optional<Refusal> check(const World& world, Reach& reach, const UseAt& command);

void carryOut(World& world, const NextTurn& command, Events& events);
void carryOut(World& world, Reach& reach, const Move& command, Events& events);
void carryOut(World& world, const TakeBack& command, Events& events);
void carryOut(World& world, const Attack& command, Events& events);
void carryOut(World& world, const EndTurn& command, Events& events);
void carryOut(World& world, const Delay& command, Events& events);
void carryOut(World& world, const Talk& command, Events& events);
void carryOut(World& world, const Flip& command, Events& events);
void carryOut(World& world, const Knock& command, Events& events);
void carryOut(World& world, const Activate& command, Events& events);
void carryOut(World& world, const Use& command, Events& events);
void carryOut(World& world, const UseAt& command, Events& events);

/// Ends the turn of a unit that has been knocked out during it.
void dropFallenUnit(World& world, Events& events);

} // namespace sandtable::turns
