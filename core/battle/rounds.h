#pragma once

#include "core/rules/world.h"

// What traits and resources do as time passes, under either clock.
namespace sandtable {

/// The battle's start, and the first round's.
void openBattle(World& world, Events& events);
/// Before the tick that begins the next round.
void closeRound(World& world, Events& events);
void openRound(World& world, Events& events);
/// Whether anything hangs on rounds, so that time must stop at each.
bool marksRounds(const Arsenal& arsenal);

} // namespace sandtable
