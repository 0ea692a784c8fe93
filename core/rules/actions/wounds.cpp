#include "core/rules/actions/wounds.h"

namespace sandtable {

template <typename Harm>
void wound(World& world, UnitId unit, Harm cause, Events& events)
{
    const bool wasKnockedOut = world.isKnockedOut(unit);
    world.setWounds(unit, world.unit(unit).wounds + cause.amount);
    cause.healthLeft = world.healthLeft(unit);
    if (cause.amount > 0)
        world.mutableState().lastHarmTurn = world.state().turnsBegun;
    world.report(events, cause);
    breakOff(world, unit, events);
    if (!wasKnockedOut && world.isKnockedOut(unit)) {
        world.mutableUnit(unit).timer = 0;
        world.halt(unit);
        if (world.scenario().isRealTime())
            world.mutableActivity(unit).blow = {};
        if (std::erase_if(world.mutableState().afflictions, [&](const Affliction& any) { return any.unit == unit; })
            > 0)
            world.refreshStats();
        world.report(events, KnockedOut{unit});
    }
}

template void wound(World&, UnitId, Hit, Events&);
template void wound(World&, UnitId, Damaged, Events&);

void restoreHealth(World& world, UnitId unit, int health, Events& events, std::optional<UnitId> by)
{
    const bool wasKnockedOut = world.isKnockedOut(unit);
    const int gained = health - world.healthLeft(unit);
    world.setWounds(unit, world.spec(unit).stats.health - health);
    world.report(events, Healed{unit, gained, health, by});
    if (!wasKnockedOut || world.isKnockedOut(unit))
        return;
    if (world.scenario().hasRounds())
        world.mutableUnit(unit).round = RoundStatus::Done;
    world.report(events, Revived{unit});
}

void heal(World& world, UnitId unit, int amount, std::optional<UnitId> by, Events& events)
{
    const int left = world.healthLeft(unit);
    restoreHealth(world, unit, left + std::min(amount, world.spec(unit).stats.health - left), events, by);
}

bool enterTerrain(World& world, UnitId unit, Cell cell, Events& events)
{
    const int damage = world.grid().terrainAt(cell).damage;
    if (damage > 0 && world.isStanding(unit))
        wound(world, unit, Damaged{unit, damage, 0, true}, events);
    return damage > 0;
}

} // namespace sandtable
