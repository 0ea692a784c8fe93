#pragma once

#include "core/battle/battle.h"
#include "core/players/plan.h"

// What a unit's role, and its side's mission, ask of it at one moment. The same under any clock.
namespace sandtable {

/// The role of a unit that follows no plan.
inline constexpr Role plainRole{};

/// `roles` are by unit.
inline const Role& roleOf(const World& world, UnitId unit, std::span<const Role> roles)
{
    return followsAPlan(world.spec(unit).ai.profile) ? roles[indexOf(unit)] : plainRole;
}

/// What a habit's level multiplies by.
double factorOf(int level);
/// The weights, as the role changes them.
Parts weightsFor(const World& world, UnitId unit, const Role& role, Parts weights);
/// What the role adds to the worth of harming that opponent, as a share of it.
double keennessFor(const Role& role, UnitId opponent);
/// The role's post, if its time is not up.
std::optional<Post> postOf(const World& world, UnitId unit, const Role& role);
/// Where the role's opening has it end this turn.
std::optional<Cell> openingMoveOf(const World& world, UnitId unit, const Role& role);
/// Where it waits because its side need only last; empty if not, or if it would be shot to pieces there.
std::optional<Post> refugeOf(const World& world, UnitId unit, const Role& role);
bool wantsToFlee(const World& world, UnitId unit, const Role& role);
/// When whole sides take turns: an ally that the plan has act before it.
std::optional<UnitId> allyToGoFirst(const Battle& battle, UnitId unit, std::span<const Role> roles);

} // namespace sandtable
