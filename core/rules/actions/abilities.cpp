#include "core/rules/actions/abilities.h"

#include "core/rules/actions/strikes.h"
#include "core/rules/perception/sight.h"

#include <algorithm>

namespace sandtable {
namespace {

const AbilitySpec& specOf(const World& world, ActionId ability)
{
    return world.scenario().arsenal()[ability].spec;
}

// Under the turn clock a charge is counted down, and so is always measured from 0.
std::int64_t cooldownClock(const World& world)
{
    return world.scenario().isRealTime() ? countOf(world.state().tick) : 0;
}

// What is done to one unit reaches a large one by any of its cells.
Footprint markOf(const World& world, const Cast& cast)
{
    const Action& action = world.arsenal()[cast.ability];
    return action.hasArea() || !action.actsOnUnits() ? Footprint{cast.aim} : world.footprintAt(cast.aim, cast.unit);
}

std::optional<Refusal> checkRange(const World& world, const Cast& cast)
{
    const AbilitySpec& spec = specOf(world, cast.ability);
    if (!world.scenario().isRealTime()) {
        const Footprint own = world.footprintOf(cast.unit, cast.from);
        const int distance = world.grid().distance(own, markOf(world, cast));
        if (distance > spec.maxRange)
            return Refusal::TooFar;
        if (world.grid().hasRelief() && isTooHigh(world, cast.unit, spec.maxRange, own, markOf(world, cast)))
            return Refusal::TooHigh;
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
    const Action& action = world.arsenal()[cast.ability];
    if (const auto refusal = checkReady(world, cast.unit, cast.ability))
        return refusal;
    if (const auto refusal = checkCosts(world, cast.unit, action.costs))
        return refusal;
    const std::optional<UnitId> occupant = cast.target ? cast.target : world.unitOn(cast.aim);
    if (occupant && !action.hasArea() && action.actsOnUnits())
        if (const auto refusal = checkSubject(world, cast.unit, cast.ability, *occupant))
            return refusal;
    if (const auto refusal = checkAim(world, cast))
        return refusal;
    const bool needsSomebody = action.atAim.isEmpty() && (action.delay == 0 || !action.hasArea());
    return needsSomebody && subjectsOf(world, cast).empty() ? std::optional(Refusal::NobodyAffected) : std::nullopt;
}

// That the turn is spent comes before anything about the ability.
std::optional<Refusal> checkTurnPays(const World& world, UnitId unit, ActionId ability)
{
    const auto refusal = checkCosts(world, unit, world.arsenal()[ability].costs);
    return refusal != Refusal::CannotPay ? refusal : std::nullopt;
}

bool hasNow(const World& world, UnitId unit, ActionId ability)
{
    const ScenarioUnit& owner = world.scenario().unit(unit);
    const auto place = static_cast<std::size_t>(std::ranges::find(owner.abilities, ability) - owner.abilities.begin());
    if (place < owner.ownAbilityCount || place == owner.abilities.size())
        return place < owner.ownAbilityCount;
    return std::ranges::any_of(bearingsOf(world, unit), [&](const Bearing& bearing) {
        return std::ranges::count(world.arsenal()[bearing.trait].abilities, ability) > 0;
    });
}

} // namespace

Cell aimAt(const World& world, UnitId user, Cell from, UnitId target)
{
    return target == user ? from : world.grid().nearestOf(world.footprintOf(target), from);
}

Cast castOf(const World& world, const Use& command)
{
    const Cell from = world.cellOf(command.unit);
    return {command.unit, command.ability, from, aimAt(world, command.unit, from, command.target), command.target};
}

Cast castOf(const World& world, const UseAt& command)
{
    return {command.unit, command.ability, world.cellOf(command.unit), world.grid().cellAt(command.to)};
}

const Charge* chargeOf(const World& world, UnitId unit, ActionId ability)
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

std::vector<ActionId> abilitiesOf(const World& world, UnitId unit)
{
    std::vector<ActionId> abilities = world.scenario().unit(unit).abilities;
    std::erase_if(abilities, [&](ActionId ability) { return !hasNow(world, unit, ability); });
    return abilities;
}

std::optional<Refusal> checkCharge(const World& world, UnitId unit, ActionId ability)
{
    const Charge* charge = chargeOf(world, unit, ability);
    if (charge == nullptr)
        return std::nullopt;
    const AbilitySpec& spec = specOf(world, ability);
    if (spec.uses > 0 && charge->timesUsed >= spec.uses)
        return Refusal::NoUsesLeft;
    return waitFor(world, *charge) > 0 && (spec.cooldown > 0 || world.scenario().isRealTime())
        ? std::optional(Refusal::AbilityCoolingDown)
        : std::nullopt;
}

std::optional<Refusal> checkReady(const World& world, UnitId unit, ActionId ability)
{
    if (!hasNow(world, unit, ability))
        return Refusal::NotItsAbility;
    if (const auto refusal = checkCharge(world, unit, ability))
        return refusal;
    const Action& action = world.arsenal()[ability];
    for (const Cost& cost : action.costs)
        if (cost.resource >= ResourceId::FirstOwn && stockInTurn(world, unit, cost.resource) < cost.amount)
            return Refusal::CannotPay;
    // It has been used in this turn, which has nothing left to use it again with.
    if (waitFor(world, *chargeOf(world, unit, ability)) > 0 && checkCosts(world, unit, action.costs))
        return Refusal::AbilityCoolingDown;
    const bool isBarred = action.condition && world.arsenal()[*action.condition].isOfOneself
        && !wouldHold(world, *action.condition, {unit});
    return isBarred ? std::optional(Refusal::ConditionNotMet) : std::nullopt;
}

std::optional<Refusal> checkSubject(const World& world, UnitId user, ActionId ability, UnitId subject)
{
    const Action& used = world.scenario().arsenal()[ability];
    if (world.isAway(subject) || world.isFaceDown(subject))
        return world.isAway(subject) ? Refusal::UnitAway : Refusal::TargetFaceDown;
    if (world.isKnockedOut(subject) != used.revives)
        return world.isKnockedOut(subject) ? Refusal::TargetKnockedOut : Refusal::TargetNotKnockedOut;
    const Affects kind = world.sideOf(subject) == world.sideOf(user) ? Affects::Allies : Affects::Opponents;
    if (used.affects != kind && used.affects != Affects::Everyone
        && (!world.spec(subject).isProp || used.affects != Affects::Opponents))
        return Refusal::WrongSide;
    const bool isPassedOver = used.condition && !world.arsenal()[*used.condition].isOfOneself
        && !wouldHold(world, *used.condition, {.self = user, .other = subject, .action = ability});
    return isPassedOver ? std::optional(Refusal::ConditionNotMet) : std::nullopt;
}

std::optional<Refusal> checkAim(const World& world, const Cast& cast)
{
    const Arsenal& arsenal = world.arsenal();
    if (world.grid().blocksMovement(cast.aim) && world.grid().blocksSight(cast.aim) && world.isFree(cast.aim)
        && std::ranges::count(arsenal.effectsIn(arsenal[cast.ability].atAim), EffectKind::Terrain, &Effect::kind) == 0)
        return Refusal::Wall;
    if (const auto refusal = checkRange(world, cast))
        return refusal;
    if (!specOf(world, cast.ability).needsSight || !world.rules().board.needsSight)
        return std::nullopt;
    const bool isSeen = world.scenario().hasPlainSight()
        ? canSeeAfterMoving(world, cast.unit, cast.from, cast.aim)
        : canSee(world,
                 {world.footprintOf(cast.unit, cast.from), markOf(world, cast), cast.unit, world.occupant(cast.aim)});
    return isSeen ? std::nullopt : std::optional(Refusal::NoLineOfSight);
}

Area areaOf(const World& world, const Cast& cast)
{
    const AbilitySpec& spec = specOf(world, cast.ability);
    const Footprint own = world.footprintOf(cast.unit, cast.from);
    if (spec.shape == AreaShape::Circle && spec.maxRange == 0)
        return {spec.shape, cast.from, own.size > 1 ? own.at : cast.aim, spec.area, own.size};
    return {spec.shape, world.grid().nearestOf(own, cast.aim), cast.aim,
            spec.shape == AreaShape::Circle ? spec.area : spec.maxRange};
}

std::vector<UnitId> subjectsOf(const World& world, const Cast& cast)
{
    std::vector<UnitId> subjects;
    const Area area = areaOf(world, cast);
    for (const UnitId unit :
         world.arsenal()[cast.ability].actsOnUnits() ? world.scenario().unitIds() : std::span<const UnitId>())
        if (covers(world.grid(), area, world.footprintOf(unit, unit == cast.unit ? cast.from : world.cellOf(unit)))
            && !checkSubject(world, cast.unit, cast.ability, unit))
            subjects.push_back(unit);
    if (subjects.size() > 1 && !world.arsenal()[cast.ability].hasArea())
        subjects = {std::ranges::count(subjects, cast.target) > 0 ? cast.target.value() : subjects.front()};
    return subjects;
}

std::optional<Refusal> checkCast(const World& world, const Use& command)
{
    if (const auto refusal = checkTurnPays(world, command.unit, command.ability))
        return refusal;
    return world.isAway(command.target) ? Refusal::UnitAway : checkCast(world, castOf(world, command));
}

std::optional<Refusal> checkCast(const World& world, const UseAt& command)
{
    if (const auto refusal = checkTurnPays(world, command.unit, command.ability))
        return refusal;
    return world.grid().contains(command.to) ? checkCast(world, castOf(world, command)) : Refusal::OffTheMap;
}

bool canBeRevived(const World& world, UnitId unit)
{
    if (!world.isKnockedOut(unit))
        return false;
    return std::ranges::any_of(world.scenario().unitIds(), [&](UnitId user) {
        return world.isStanding(user)
            && std::ranges::any_of(world.scenario().unit(user).abilities, [&](ActionId ability) {
                   return !checkSubject(world, user, ability, unit) && hasNow(world, user, ability)
                       && checkCharge(world, user, ability) != Refusal::NoUsesLeft;
               });
    });
}

void spend(World& world, const Cast& cast, Events& events)
{
    if (const Charge* held = chargeOf(world, cast.unit, cast.ability)) {
        Charge& charge = world.mutableState().charges[static_cast<std::size_t>(held - world.state().charges.data())];
        ++charge.timesUsed;
        charge.readyAt = cooldownClock(world) + world.arsenal()[cast.ability].cooldown;
    }
    world.report(events, Used{cast.unit, cast.ability, world.grid().tileAt(cast.aim)});
}

} // namespace sandtable
