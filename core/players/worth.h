#pragma once

#include "core/players/conduct.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/world.h"

namespace sandtable {

// What deeds are worth to the AI, under any clock.

/// Who is deciding, and how much each behaviour counts: 0 for one that is not being weighed.
struct Judge {
    const World& world;
    UnitId unit;
    std::span<const UnitId> opponents;
    Parts weights;
    const Role* role = &plainRole;
    /// From 1 down to 0, as a lull goes on.
    double caution = 1;
};

struct Prospect {
    Deed deed;
    Behavior behavior = Behavior::Attack;
    /// From where the unit is, leaving out what an area would do to the unit itself.
    Parts parts;
    double total = 0;
    /// What it adds if the unit stands in the area.
    double toItself = 0;
    /// For a deed that has been tried: the one stand that its worth holds for, and whether a move could follow it.
    std::optional<std::size_t> stand = {};
    bool leavesAMove = true;
    /// For a precaution: the stand that the unit then moves to.
    std::optional<std::size_t> thenTo = {};
};

/// The one that weighs it.
Behavior behaviorFor(const Action& action);
/// The weights of the entries that have this priority.
Parts weightsAt(std::span<const BehaviorEntry> entries, int priority);
/// What it is worth to take that much health from a unit: more if it is dangerous, and more if it has little left.
double worthOfHarm(const World& world, UnitId unit, double amount);
double pointsPerDamage(const World& world);
double mightOf(const World& world, UnitId unit);
/// Adds the worth of dealing that much. `fatalShare` is how much of a knock-out that counts as, from 0 to 1.
void addHarm(const Judge& judge, Behavior behavior, UnitId target, double dealt, double fatalShare, Parts& parts);
/// Whether an opponent could soon come to blows with it.
bool isInTheThick(const Judge& judge, UnitId unit);
/// To its bearer, by its plain fields.
double worthOfStatus(const Judge& judge, StatusId id, UnitId bearer);
/// How many of its bearer's turns a status has time to matter for.
double outlookOf(const World& world, const Status& status, UnitId bearer);
double worthOfHealing(const World& world, UnitId unit, double restored);
double worthOfRevival(const World& world, UnitId unit, double restored);
/// What keeps an ability with a cooldown, or with few uses, from being spent on a trifle.
double costOfUsing(const World& world, const Action& ability);
/// In real time an ally may already be winding up to do the same.
bool isSeenTo(const World& world, UnitId user, ActionId ability, UnitId subject);
/// Whether the judge would think of acting on that unit.
bool isKnownTo(const Judge& judge, UnitId other);
double expectedDamage(const Forecast& odds, int hits);

/// A strike from that cell, with the counter-attack that it would bring.
Parts worthOfStrike(const Judge& judge, UnitId target, Cell from);
/// To that one unit, wherever it stands.
Parts worthOfUse(const Judge& judge, ActionId id, UnitId subject);
/// Whether the ability could do anything to that unit, as far as the judge knows.
bool mayBeSubject(const Judge& judge, ActionId ability, UnitId other);
/// Where the rules have no traits: appends each deed worth doing that the unit might manage after going this far.
/// Range and sight are not checked.
void listProspects(const Judge& judge, int stride, std::vector<Prospect>& prospects);
/// Turn clock: whether the unit could do it from that cell.
bool canUseFrom(const World& world, UnitId unit, const Deed& deed, Cell from);

/// The same for any deed, and not only an ability.
inline bool canDoFrom(const World& world, UnitId unit, const Deed& deed, Cell from)
{
    if (deed.ability)
        return canUseFrom(world, unit, deed, from);
    const Cell at = world.cellOf(deed.target);
    const Weapon& weapon = deed.weapon
        ? *world.arsenal()[world.scenario().unit(unit).weapons[indexOf(*deed.weapon)]].weapon
        : world.spec(unit).weapon;
    const std::optional<Refusal> refusal = checkAim(world, unit, weapon, from, at);
    return !refusal
        || (refusal == Refusal::NoLineOfSight && world.scenario().hasPlainSight()
            && canSeeAfterMoving(world, unit, from, at));
}

/// Whether the battle is lost, or won by the other side, if this unit falls.
bool decidesTheBattle(const World& world, UnitId unit);

/// The same all through one of the unit's turns, or one second. It uses up no roll, so asking the AI for its reasons
/// cannot change a battle.
std::uint64_t moodOf(const World& world, UnitId unit);

/// From 0 to 1.
inline double whimOf(std::uint64_t mood, std::uint64_t about)
{
    return fractionOf(scramble(mood + about));
}

inline double whimOf(const World& world, UnitId unit, std::uint64_t about)
{
    return whimOf(moodOf(world, unit), about);
}

/// Whether a careless unit is making a mistake now.
bool isInALapse(const World& world, UnitId unit);

} // namespace sandtable
