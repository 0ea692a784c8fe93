#include "core/rules/actions/abilities.h"

#include "core/rules/actions/statuses.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/wounds.h"
#include "core/rules/perception/hostility.h"
#include "core/rules/perception/sight.h"

#include <algorithm>

namespace sandtable {
namespace {

const AbilitySpec& specOf(const World& world, AbilityId ability)
{
    return world.scenario().arsenal()[ability].spec;
}

// Under the turn clock a charge is counted down, and so is always measured from 0.
std::int64_t cooldownClock(const World& world)
{
    return world.scenario().isRealTime() ? countOf(world.state().tick) : 0;
}

std::optional<Refusal> checkRange(const World& world, const Cast& cast)
{
    const AbilitySpec& spec = specOf(world, cast.ability);
    if (!world.scenario().isRealTime()) {
        const int distance = world.grid().distance(cast.from, cast.aim);
        if (distance > spec.maxRange)
            return Refusal::TooFar;
        return distance < spec.minRange ? std::optional(Refusal::TooNear) : std::nullopt;
    }
    // The same slack as a weapon has, since units are seldom on tiles' centres.
    const std::int64_t distance =
        squaredDistance(Point::of(world.grid().tileAt(cast.from)), Point::of(world.grid().tileAt(cast.aim)));
    if (distance > squared(fineLength(spec.maxRange + world.spec(cast.unit).pace.lunge)))
        return Refusal::TooFar;
    return distance < squared(fineLength(std::max(0.0, spec.minRange - 0.5))) ? std::optional(Refusal::TooNear)
                                                                              : std::nullopt;
}

std::optional<Refusal> checkCast(const World& world, const Cast& cast)
{
    if (const auto refusal = checkReady(world, cast.unit, cast.ability))
        return refusal;
    const std::optional<UnitId> occupant = world.occupant(cast.aim);
    if (occupant && specOf(world, cast.ability).area == 0)
        if (const auto refusal = checkSubject(world, cast.unit, cast.ability, *occupant))
            return refusal;
    if (const auto refusal = checkAim(world, cast))
        return refusal;
    return subjectsOf(world, cast).empty() ? std::optional(Refusal::NobodyAffected) : std::nullopt;
}

void actOn(World& world, const Cast& cast, UnitId subject, Events& events)
{
    const Ability& ability = world.scenario().arsenal()[cast.ability];
    const Forecast& odds = forecast(world, cast.unit, cast.ability, subject);
    if (odds.fault) {
        world.mutableState().faultyStrike = {cast.unit, subject, cast.ability};
        return;
    }
    const HitRollResult roll =
        ability.spec.hitChance.empty() ? HitRollResult{true, {}} : rollToHit(world, cast.unit, odds, true);
    if (!roll.hits) {
        world.report(events, Missed{cast.unit, subject, odds.shownChance, roll.roll});
        return;
    }
    const auto [amount, pips] = odds.rollsDice
        ? world.calculator(cast.ability)
              .rollDamage(strikeOf(world, cast.unit, cast.ability, subject), false, world.luckOf(cast.unit))
        : StrikeCalculator::DamageRoll{odds.damage, 0};
    if (ability.spec.effect == Effect::Damage)
        wound(world, subject, Hit{cast.unit, subject, amount, 0, odds.shownChance, roll.roll, false, pips}, events);
    else if (ability.spec.effect != Effect::Status)
        heal(world, subject, std::max(amount, ability.spec.effect == Effect::Revive ? 1 : 0), cast.unit, events);
    if (ability.status && world.isStanding(subject))
        giveStatus(world, subject, *ability.status, cast.unit, events);
}

} // namespace

Cast castOf(const World& world, const Use& command)
{
    return {command.unit, command.ability, world.cellOf(command.unit), world.cellOf(command.target)};
}

Cast castOf(const World& world, const UseAt& command)
{
    return {command.unit, command.ability, world.cellOf(command.unit), world.grid().cellAt(command.to)};
}

const Charge* chargeOf(const World& world, UnitId unit, AbilityId ability)
{
    const ScenarioUnit& owner = world.scenario().unit(unit);
    const auto found = std::ranges::find(owner.abilities, ability);
    if (found == owner.abilities.end())
        return nullptr;
    return &world.state().charges[owner.firstCharge + static_cast<std::size_t>(found - owner.abilities.begin())];
}

std::int64_t waitFor(const World& world, const Charge& charge)
{
    return std::max<std::int64_t>(0, charge.readyAt - cooldownClock(world));
}

std::optional<Refusal> checkReady(const World& world, UnitId unit, AbilityId ability)
{
    const Charge* charge = chargeOf(world, unit, ability);
    if (charge == nullptr)
        return Refusal::NotItsAbility;
    if (const int uses = specOf(world, ability).uses; uses > 0 && charge->timesUsed >= uses)
        return Refusal::NoUsesLeft;
    return waitFor(world, *charge) > 0 ? std::optional(Refusal::AbilityCoolingDown) : std::nullopt;
}

std::optional<Refusal> checkSubject(const World& world, UnitId user, AbilityId ability, UnitId subject)
{
    const Ability& used = world.scenario().arsenal()[ability];
    if (world.isAway(subject) || world.isFaceDown(subject))
        return world.isAway(subject) ? Refusal::UnitAway : Refusal::TargetFaceDown;
    if (world.isKnockedOut(subject) != (used.spec.effect == Effect::Revive))
        return world.isKnockedOut(subject) ? Refusal::TargetKnockedOut : Refusal::TargetNotKnockedOut;
    const Affects kind = world.sideOf(subject) == world.sideOf(user) ? Affects::Allies : Affects::Opponents;
    return used.affects == kind || used.affects == Affects::Everyone ? std::nullopt : std::optional(Refusal::WrongSide);
}

std::optional<Refusal> checkAim(const World& world, const Cast& cast)
{
    if (world.grid().blocksMovement(cast.aim) && world.grid().blocksSight(cast.aim))
        return Refusal::Wall;
    if (const auto refusal = checkRange(world, cast))
        return refusal;
    return !specOf(world, cast.ability).needsSight || canSeeAfterMoving(world, cast.unit, cast.from, cast.aim)
        ? std::nullopt
        : std::optional(Refusal::NoLineOfSight);
}

bool isInArea(const World& world, AbilityId ability, Cell aim, Cell cell)
{
    const Grid& grid = world.grid();
    const auto isWall = [&](Cell between) { return grid.blocksMovement(between) && grid.blocksSight(between); };
    return grid.distance(aim, cell) <= specOf(world, ability).area && !grid.findOnLine(aim, cell, isWall);
}

std::vector<Cell> cellsInArea(const World& world, AbilityId ability, Cell aim)
{
    std::vector<Cell> cells = world.grid().openCellsAround(aim, specOf(world, ability).area);
    std::erase_if(cells, [&](Cell cell) { return !isInArea(world, ability, aim, cell); });
    return cells;
}

std::vector<UnitId> subjectsOf(const World& world, const Cast& cast)
{
    std::vector<UnitId> subjects;
    for (const UnitId unit : world.scenario().unitIds())
        if (!checkSubject(world, cast.unit, cast.ability, unit)
            && isInArea(world, cast.ability, cast.aim, unit == cast.unit ? cast.from : world.cellOf(unit)))
            subjects.push_back(unit);
    return subjects;
}

std::optional<Refusal> checkCast(const World& world, const Use& command)
{
    return world.isAway(command.target) ? Refusal::UnitAway : checkCast(world, castOf(world, command));
}

std::optional<Refusal> checkCast(const World& world, const UseAt& command)
{
    return world.grid().contains(command.to) ? checkCast(world, castOf(world, command)) : Refusal::OffTheMap;
}

bool canBeRevived(const World& world, UnitId unit)
{
    if (!world.isKnockedOut(unit))
        return false;
    return std::ranges::any_of(world.scenario().unitIds(), [&](UnitId user) {
        return world.isStanding(user)
            && std::ranges::any_of(world.scenario().unit(user).abilities, [&](AbilityId ability) {
                   return !checkSubject(world, user, ability, unit)
                       && checkReady(world, user, ability) != Refusal::NoUsesLeft;
               });
    });
}

Strike strikeOf(const World& world, UnitId user, AbilityId ability, UnitId subject)
{
    const AbilitySpec& spec = specOf(world, ability);
    Strike strike = strikeBetween(world, user, subject);
    strike.distance =
        std::min(world.grid().distance(world.cellOf(user), world.cellOf(subject)), spec.maxRange + spec.area);
    return strike;
}

const Forecast& forecast(const World& world, UnitId user, AbilityId ability, UnitId subject)
{
    return world.calculator(ability).forecast(strikeOf(world, user, ability, subject));
}

void spend(World& world, const Cast& cast, Events& events)
{
    const auto place =
        static_cast<std::size_t>(chargeOf(world, cast.unit, cast.ability) - world.state().charges.data());
    Charge& charge = world.mutableState().charges[place];
    ++charge.timesUsed;
    charge.readyAt = cooldownClock(world) + world.scenario().arsenal()[cast.ability].cooldown;
    world.report(events, Used{cast.unit, cast.ability, world.grid().tileAt(cast.aim)});
}

void resolveCast(World& world, const Cast& cast, Events& events)
{
    for (const UnitId subject : subjectsOf(world, cast)) {
        if (world.state().faultyStrike)
            return;
        actOn(world, cast, subject, events);
        if (world.scenario().arsenal()[cast.ability].affects != Affects::Allies)
            provoke(world, subject, cast.unit, events);
    }
}

} // namespace sandtable
