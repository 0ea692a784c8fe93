#pragma once

#include "core/play/timeline.h"

#include <functional>

// Finding steps worth stopping at in a timeline.
namespace sandtable {

/// The first step after `step` that passes the test.
std::optional<std::size_t> findStepAfter(const Timeline& timeline, std::size_t step,
                                         const std::function<bool(std::size_t)>& test);

/// The last event of a kind on the way to a step; null if there is none.
template <typename Kind>
const Kind* findInStep(const Timeline& timeline, std::size_t step)
{
    const Kind* found = nullptr;
    for (const Event& event : timeline.eventsOf(step))
        if (const Kind* match = std::get_if<Kind>(&event.what))
            found = match;
    return found;
}

/// The start of the next turn, or the last step. In real time, these two go by a second.
std::size_t nextTurnStep(const Timeline& timeline, std::size_t step);
/// The start of the turn in progress or, from there, of the one before.
std::size_t previousTurnStep(const Timeline& timeline, std::size_t step);

/// The moment just after the next knock-out.
std::optional<std::size_t> nextKnockOutStep(const Timeline& timeline, std::size_t step);
/// In real time, the start of the unit's next attack.
std::optional<std::size_t> nextTurnStepOf(const Timeline& timeline, std::size_t step, UnitId unit);
/// The next moment at which the AI is about to follow the behaviour.
std::optional<std::size_t> nextStepChoosing(const Timeline& timeline, std::size_t step, Behavior behavior);

/// Whether a person has given an order in the turn that is open at the head.
bool isTurnTaken(const Timeline& timeline);

} // namespace sandtable
