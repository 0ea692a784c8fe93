#pragma once

#include "core/rules/position.h"

// Which traits a unit has at this moment, and what formulas therefore see.
namespace sandtable {

inline Placing placingOf(const World& world, const Scene& scene)
{
    const auto cellOf = [&](UnitId unit) {
        return unit == scene.doer && scene.passing ? *scene.passing : world.cellOf(unit);
    };
    return {cellOf(scene.self), cellOf(scene.other.value_or(scene.self))};
}

/// For one of the scene's two units.
Company companyOf(const World& world, const Scene& scene, const Placing& placing, UnitId unit);
/// In its turn so far.
int stepsTakenBy(const World& world, UnitId unit);
/// Between the two, once the doer has taken the step that it is about to.
int distanceAfterIn(const World& world, const Scene& scene, const Placing& placing);

/// Appends a unit's traits, were it on that cell: its own, its statuses' from the oldest, its ground's, and those of
/// the auras that it is in.
void listBearings(const World& world, UnitId unit, Cell at, std::vector<Bearing>& bearings);
/// The last of those alone.
void listAuras(const World& world, UnitId unit, Cell at, std::vector<Bearing>& bearings);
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
double currentStat(const World& world, UnitId unit, Stat stat);
/// Brings speeds and movement up to date with their modifiers.
void refreshPaces(World& world);

inline int maximumOf(const World& world, UnitId unit, ResourceId resource)
{
    const Stat stat = world.arsenal().maximumOf(resource);
    return world.arsenal().modifiesMaxima ? std::max(0, wholeAmount(currentStat(world, unit, stat)))
                                          : static_cast<int>(world.stat(unit, stat));
}

/// Without luck, dice give their mean. Empty if it gives no number.
std::optional<double> valueIn(const World& world, FormulaId formula, const Scene& scene, Luck* luck = nullptr);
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
