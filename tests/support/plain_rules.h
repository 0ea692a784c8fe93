#pragma once

#include "core/players/decision.h"
#include "core/rules/world.h"

#include <vector>

// The rules written as the manual words them, with no tables, pruning or shared code, to check the engine against.
namespace sandtable::test::plain {

bool sees(const World& world, Tile from, Tile to);
/// In reach order.
std::vector<Tile> reach(const World& world, UnitId unit);
bool isTarget(const World& world, UnitId unit, Tile from, UnitId target);
/// What the classic AI does next in the turn in progress.
Decision classicDecision(const World& world);

} // namespace sandtable::test::plain
