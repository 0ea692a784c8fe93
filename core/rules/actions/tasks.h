#pragma once

#include "core/rules/circumstances.h"

// Works through the agenda. Whatever a task sets off is done in the order in which it was set off, and before that
// task goes on.
namespace sandtable {

/// Each goes on until it is over, when it gives true, or until something else must be done first.
bool advance(World& world, Reaction& reaction, Events& events);
bool advance(World& world, Performance& performance, Events& events);
bool advance(World& world, Walking& walking, Events& events);

/// Goes on with the next task. The agenda must be in order.
void advanceAgenda(World& world, Events& events);
/// Puts in order the tasks that were added to an empty agenda.
void orderAgenda(World& world);
void workThroughAgenda(World& world, Events& events);

/// Does the tasks that were added to an empty agenda, and all that they set off.
inline void runAgenda(World& world, Events& events)
{
    if (!world.state().agenda.empty())
        workThroughAgenda(world, events);
}

/// Runs the agenda, and then what is set off by units coming into sight, until nothing more is.
void settleSightings(World& world, Events& events);

/// Does an order's task. It is kept off the agenda unless the world is paused, so that most allocate nothing.
template <typename Kind>
void perform(World& world, Kind task, Events& events)
{
    if (world.isPaused()) {
        world.mutableState().agenda.emplace_back(std::move(task));
        return;
    }
    for (bool isOver = false; !isOver; runAgenda(world, events))
        isOver = advance(world, task, events);
}

/// Counts one more trigger or action in the present chain. False, with the battle at fault, past a limit.
bool lengthenChain(World& world, const std::string& path);

/// Whether an effect has told the unit to stop. It is told once.
bool heedsInterruption(World& world, UnitId unit, Events& events);

} // namespace sandtable
