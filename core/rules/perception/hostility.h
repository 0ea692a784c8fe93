#pragma once

#include "core/rules/world.h"

#include <optional>
#include <vector>

// Who is hostile, what each unit has noticed, and where that sends it. The same under any clock.
namespace sandtable {

struct Cone {
    double range = 0;
    double degrees = 0;
};

/// What the unit looks out with now; empty for one that needs no eyes, because it knows the board.
std::optional<Cone> coneOf(const World& world, UnitId unit);
/// Within the cone, and with a clear line of sight.
bool isInCone(const World& world, UnitId unit, Cone cone, Cell cell);
bool isInCone(const World& world, Cell from, Tile facing, Cone cone, Cell cell);
/// By y and then x.
std::vector<Cell> cellsInCone(const World& world, UnitId unit);

/// Whether the AI of `unit` would fight `other`: it knows of it, and has cause.
bool isQuarry(const World& world, UnitId unit, UnitId other);
/// All those, in list order.
void listQuarries(const World& world, UnitId unit, std::vector<UnitId>& quarries);
/// By straight line, then list order.
std::optional<UnitId> nearestQuarry(const World& world, UnitId unit);

/// Whether a standing, hostile opponent is close enough that it could see the unit, were nothing in the way.
bool isHostileNear(const World& world, UnitId unit);

/// Where the unit goes when it has nobody to fight; empty when it has nowhere to go.
std::optional<Cell> errandOf(const World& world, UnitId unit);

/// Lets the unit look, after `elapsed` of the clock's own measure of time.
void perceive(World& world, UnitId unit, int elapsed, Events& events);
/// Announces each unit that has come to see an opponent, or to be seen. One with no cone sees along any clear line.
void noteSightings(World& world);
/// Being attacked, hit or miss, makes a unit hostile and tells it where the attacker is.
void provoke(World& world, UnitId unit, UnitId attacker, Events& events);
void makeHostile(World& world, UnitId unit, Cause cause, Events& events);
void makeCalm(World& world, UnitId unit, Events& events);

} // namespace sandtable
