#include "core/rules/actions/wounds.h"

#include "core/rules/movement/movement.h"
#include "core/rules/resources.h"

namespace sandtable {

namespace {

void noteHarmTo(SideId side, State& state)
{
    if (std::exchange(state.lastHarmedSide, side) != side)
        state.lastHarmTurnOfOthers = state.lastHarmTurn;
    state.lastHarmTurn = state.turnsBegun;
}

// Gives what is left for health.
int absorb(World& world, UnitId unit, int damage, Events& events)
{
    for (std::size_t place = 0; const ResourceSpec& spec : world.arsenal().resources) {
        const auto resource = static_cast<ResourceId>(place++);
        const int taken = spec.absorbs ? std::min(damage, world.stock(unit, resource)) : 0;
        changeStock(world, unit, resource, -taken, events);
        damage -= taken;
    }
    return damage;
}

void announceHarm(World& world, UnitId unit, int lost, const Scene* blow)
{
    Scene suffered = blow != nullptr && blow->self != unit
        ? blow->turned()
        : Scene{.self = unit, .deals = blow != nullptr ? blow->deals : std::nullopt};
    suffered.amount = lost;
    announce(world, world.isKnockedOut(unit) ? Moment::KnockedOut : Moment::Damaged, suffered);
    if (world.isKnockedOut(unit) && suffered.other)
        announce(world, Moment::KnocksOut, suffered.turned());
}

} // namespace

template <typename Harm>
int wound(World& world, UnitId unit, Harm&& cause, Events& events, const Scene* blow)
{
    const int before = world.healthLeft(unit);
    if (world.arsenal().hasMechanics && blow != nullptr)
        cause.amount = absorb(world, unit, cause.amount, events);
    const bool wasKnockedOut = world.isKnockedOut(unit);
    world.setWounds(unit, world.unit(unit).wounds + cause.amount);
    cause.healthLeft = world.healthLeft(unit);
    if (cause.amount > 0)
        noteHarmTo(world.sideOf(unit), world.mutableState());
    world.report(events, cause);
    breakOff(world, unit, events);
    // Before a knock-out takes its statuses, whose triggers count too.
    if (world.arsenal().hasMechanics && cause.healthLeft < before)
        announceHarm(world, unit, before - cause.healthLeft, blow);
    if (!wasKnockedOut && world.isKnockedOut(unit)) {
        world.mutableUnit(unit).timer = 0;
        world.halt(unit);
        std::erase_if(world.mutableState().impending, [&](const Impending& any) { return any.unit == unit; });
        if (world.scenario().isRealTime())
            world.mutableActivity(unit).blow = {};
        if (std::erase_if(world.mutableState().afflictions, [&](const Affliction& any) { return any.unit == unit; })
            > 0)
            world.refreshStats();
        world.report(events, KnockedOut{unit});
    }
    return before - cause.healthLeft;
}

template int wound(World&, UnitId, Hit&&, Events&, const Scene*);
template int wound(World&, UnitId, Damaged&&, Events&, const Scene*);

void restoreHealth(World& world, UnitId unit, int health, Events& events, std::optional<UnitId> by)
{
    const bool wasKnockedOut = world.isKnockedOut(unit);
    const int gained = health - world.healthLeft(unit);
    // Where bodies are ignored, another may be standing on it.
    if (wasKnockedOut && !world.isAway(unit) && !world.hasRoomFor(unit, world.cellOf(unit))) {
        const std::optional<Cell> aside = freeCellNear(world, unit, world.cellOf(unit));
        if (!aside)
            return;
        world.place(unit, *aside);
        world.report(events, Placed{unit, world.tileOf(unit)});
    }
    world.setWounds(unit, world.healthOf(unit) - health);
    world.report(events, Healed{unit, gained, health, by});
    if (gained > 0)
        announce(world, Moment::Healed, {.self = unit, .other = by, .amount = gained});
    if (!wasKnockedOut || world.isKnockedOut(unit))
        return;
    if (world.scenario().hasRounds())
        world.mutableUnit(unit).round = RoundStatus::Done;
    world.report(events, Revived{unit});
}

void heal(World& world, UnitId unit, int amount, std::optional<UnitId> by, Events& events)
{
    const int left = world.healthLeft(unit);
    restoreHealth(world, unit, left + std::min(amount, world.healthOf(unit) - left), events, by);
}

} // namespace sandtable
