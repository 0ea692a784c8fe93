#pragma once

#include "core/rules/position.h"

// Which traits a unit has at this moment, and what formulas therefore see.
namespace sandtable {

Placing placingOf(const World& world, const Scene& scene);

/// Appends a unit's traits, were it on that cell: its own, its statuses' from the oldest, its ground's, and those of
/// the auras that it is in.
void listBearings(const World& world, UnitId unit, Cell at, std::vector<Bearing>& bearings);
/// Where it is.
std::vector<Bearing> bearingsOf(const World& world, UnitId unit);

/// With `self` as the attacker, and before any modifier. It has particulars only if the rules have traits.
Strike circumstancesOf(const World& world, const Scene& scene, const Placing& placing);
/// For the scene's own formulas, with stats as modifiers leave them.
Strike viewOf(const World& world, const Scene& scene);
/// The same with no other unit and no action.
Strike strikeAlone(const World& world, UnitId unit);

/// By Stat, with every modifier that needs no other unit.
std::vector<double> currentStats(const World& world, UnitId unit);
/// Brings speeds and movement up to date with their modifiers.
void refreshPaces(World& world);

inline int maximumOf(const World& world, UnitId unit, ResourceId resource)
{
    const Stat stat = world.arsenal().maximumOf(resource);
    return world.arsenal().modifiesMaxima ? std::max(0, wholeAmount(currentStats(world, unit)[indexOf(stat)]))
                                          : static_cast<int>(world.stat(unit, stat));
}

/// Works a formula out for the scene. One that gives no number ends the battle, and counts as 0.
double reckon(World& world, FormulaId formula, const Scene& scene);
/// For a question that changes nothing: one that gives no number holds, so that play goes on to meet the fault.
bool wouldHold(const World& world, FormulaId condition, const Scene& scene);

/// Puts on the agenda each trigger that waits for this to happen to the scene's `self`: that unit's own, and then
/// other units' in list order.
void announceAwaited(World& world, Moment moment, const Scene& scene);

inline void announce(World& world, Moment moment, const Scene& scene)
{
    if (world.arsenal().awaits(moment))
        announceAwaited(world, moment, scene);
}

/// Only the triggers of these traits.
void announceTo(World& world, std::span<const TraitId> traits, Moment moment, const Scene& scene);
/// For each standing unit, in list order.
void announceToAll(World& world, Moment moment);

} // namespace sandtable
