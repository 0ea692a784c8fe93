#include "core/rules/actions/interventions.h"

#include "core/model/limits.h"
#include "core/rules/actions/statuses.h"
#include "core/rules/actions/wounds.h"
#include "core/rules/movement/movement.h"
#include "core/rules/perception/hostility.h"

namespace sandtable {
namespace {

std::optional<Refusal> checkAmount(int amount, int least, int most)
{
    return amount < least || amount > most ? std::optional(Refusal::BadAmount) : std::nullopt;
}

std::optional<Refusal> checkChangeTo(const World& world, UnitId unit, int amount)
{
    return world.isKnockedOut(unit) ? Refusal::UnitKnockedOut : checkAmount(amount, 0, limits::points);
}

} // namespace

std::optional<Refusal> check(const World& world, const Damage& command)
{
    return checkChangeTo(world, command.unit, command.amount);
}

std::optional<Refusal> check(const World& world, const Heal& command)
{
    return checkChangeTo(world, command.unit, command.amount);
}

std::optional<Refusal> check(const World& world, const SetHealth& command)
{
    return checkAmount(command.amount, 0, world.healthOf(command.unit));
}

std::optional<Refusal> check(const World& world, const Revive& command)
{
    if (!world.isKnockedOut(command.unit))
        return Refusal::UnitNotKnockedOut;
    return checkAmount(command.amount, 1, world.healthOf(command.unit));
}

std::optional<Refusal> check(const World& world, const KnockOut& command)
{
    return checkChangeTo(world, command.unit, 0);
}

std::optional<Refusal> check(const World& world, const Place& command)
{
    return command.to == world.tileOf(command.unit) ? std::nullopt : checkStop(world, command.unit, command.to);
}

std::optional<Refusal> check(const World& world, const SetTimer& command)
{
    return world.isFaceDown(command.unit) ? Refusal::UnitFaceDown : checkChangeTo(world, command.unit, command.amount);
}

std::optional<Refusal> check(const World& world, const ForceRoll& /*command*/)
{
    return world.state().forcedRolls.size() < limits::forcedRolls ? std::nullopt : std::optional(Refusal::BadAmount);
}

std::optional<Refusal> check(const World& world, const MakeHostile& command)
{
    return checkChangeTo(world, command.unit, 0);
}

std::optional<Refusal> check(const World& world, const MakeCalm& command)
{
    return checkChangeTo(world, command.unit, 0);
}

void carryOut(World& world, const Damage& command, Events& events)
{
    wound(world, command.unit, Damaged{command.unit, command.amount, 0}, events);
}

void carryOut(World& world, const Heal& command, Events& events)
{
    heal(world, command.unit, command.amount, std::nullopt, events);
}

void carryOut(World& world, const SetHealth& command, Events& events)
{
    const int lost = world.healthLeft(command.unit) - command.amount;
    if (lost >= 0)
        carryOut(world, Damage{command.unit, lost}, events);
    else
        restoreHealth(world, command.unit, command.amount, events);
}

void carryOut(World& world, const Revive& command, Events& events)
{
    restoreHealth(world, command.unit, command.amount, events);
}

void carryOut(World& world, const KnockOut& command, Events& events)
{
    carryOut(world, SetHealth{command.unit, 0}, events);
}

void carryOut(World& world, const Place& command, Events& events)
{
    world.place(command.unit, world.grid().cellAt(command.to));
    world.report(events, Placed{command.unit, command.to});
}

void carryOut(World& world, const SetTimer& command, Events& events)
{
    world.mutableUnit(command.unit).timer = command.amount;
    world.report(events, TimerSet{command.unit, command.amount});
}

void carryOut(World& world, const ForceRoll& command, Events& events)
{
    world.mutableState().forcedRolls.push_back(command.hits);
    world.report(events, RollForced{command.hits});
}

void carryOut(World& world, const MakeHostile& command, Events& events)
{
    makeHostile(world, command.unit, Cause::Command, events);
}

void carryOut(World& world, const MakeCalm& command, Events& events)
{
    makeCalm(world, command.unit, events);
}

std::optional<Refusal> check(const World& world, const Afflict& command)
{
    return world.isFaceDown(command.unit) ? Refusal::UnitFaceDown : checkChangeTo(world, command.unit, 0);
}

void carryOut(World& world, const Afflict& command, Events& events)
{
    giveStatus(world, command.unit, command.status, std::nullopt, events);
}

} // namespace sandtable
