#pragma once

#include "core/rules/actions/abilities.h"
#include "core/rules/actions/tasks.h"

// Carries out weapons and abilities, under any clock. What they cost has been paid.
namespace sandtable {

inline Performance attackBy(const World& world, UnitId unit, ActionId weapon, UnitId target, bool isAnswer = false)
{
    return {{unit, weapon}, target, world.cellOf(target), isAnswer};
}

/// An attack that was ordered.
void resolveAttack(World& world, UnitId unit, ActionId weapon, UnitId target, Events& events);

Performance performanceOf(const World& world, const Cast& cast, bool isAnswer = false);

/// Performs it or, if it has a delay, sets it on its way.
void resolveCast(World& world, const Cast& cast, Events& events);
/// Performs those that are due, oldest first.
void landImpending(World& world, Events& events);
/// Until the next is due.
std::optional<std::int64_t> ticksToNextLanding(const World& world);

} // namespace sandtable
