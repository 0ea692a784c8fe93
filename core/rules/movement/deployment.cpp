#include "core/rules/movement/deployment.h"

#include "core/rules/movement/movement.h"

namespace sandtable {

bool isBeforeTheBattle(const World& world)
{
    const State& state = world.state();
    if (world.scenario().isRealTime())
        return countOf(state.tick) == 0;
    return state.turnsBegun == 0 || (state.turnsBegun == 1 && state.turn && !state.turn->moved && !state.turn->acted);
}

std::optional<Refusal> check(const World& world, const Deploy& command)
{
    if (!isBeforeTheBattle(world))
        return Refusal::TooLateToDeploy;
    if (world.isKnockedOut(command.unit))
        return Refusal::UnitKnockedOut;
    const std::optional<Refusal> refusal = checkStop(world, command.unit, command.to);
    if (refusal && refusal != Refusal::Occupied)
        return refusal;
    const Cell cell = world.grid().cellAt(command.to);
    if (!world.scenario().plot().isStartFor(world.spec(command.unit).side, cell))
        return Refusal::OutsideStartZone;
    const UnitId there = world.occupant(cell).value_or(command.unit);
    if (there == command.unit || world.sideOf(there) != world.sideOf(command.unit))
        return there == command.unit ? std::nullopt : refusal;
    return world.cellOf(there) == cell && canChangePlaces(world, command.unit, there) ? std::nullopt : refusal;
}

void carryOut(World& world, const Deploy& command, Events& events)
{
    const Cell cell = world.grid().cellAt(command.to);
    const std::optional<UnitId> ally = world.occupant(cell);
    if (ally && ally != command.unit)
        world.swapPlaces(command.unit, *ally);
    else
        world.place(command.unit, cell);
    world.report(events, Placed{command.unit, command.to});
    if (ally && ally != command.unit)
        world.report(events, Placed{*ally, world.tileOf(*ally)});
}

} // namespace sandtable
