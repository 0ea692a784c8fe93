#include "core/play/landmarks.h"

namespace sandtable {

std::optional<std::size_t> findStepAfter(const Timeline& timeline, std::size_t step,
                                         const std::function<bool(std::size_t)>& test)
{
    while (++step <= timeline.lastStep())
        if (test(step))
            return step;
    return std::nullopt;
}

std::size_t nextTurnStep(const Timeline& timeline, std::size_t step)
{
    if (timeline.scenario().isRealTime())
        return std::min(timeline.lastStep(), step + realtime::ticksPerSecond);
    const auto beginsTurn = [&](std::size_t at) { return findInStep<TurnStarted>(timeline, at) != nullptr; };
    return findStepAfter(timeline, step, beginsTurn).value_or(timeline.lastStep());
}

std::size_t previousTurnStep(const Timeline& timeline, std::size_t step)
{
    if (timeline.scenario().isRealTime())
        return step - std::min<std::size_t>(step, realtime::ticksPerSecond);
    while (step > 0)
        if (findInStep<TurnStarted>(timeline, --step) != nullptr)
            break;
    return step;
}

std::optional<std::size_t> nextKnockOutStep(const Timeline& timeline, std::size_t step)
{
    return findStepAfter(timeline, step,
                         [&](std::size_t at) { return findInStep<KnockedOut>(timeline, at) != nullptr; });
}

std::optional<std::size_t> nextTurnStepOf(const Timeline& timeline, std::size_t step, UnitId unit)
{
    return findStepAfter(timeline, step, [&](std::size_t at) {
        const auto* started = findInStep<TurnStarted>(timeline, at);
        return (started != nullptr && started->unit == unit)
            || std::ranges::any_of(timeline.eventsOf(at), [&](const Event& event) {
                   const auto* attack = std::get_if<WindUp>(&event.what);
                   return attack != nullptr && attack->unit == unit;
               });
    });
}

std::optional<std::size_t> nextStepChoosing(const Timeline& timeline, std::size_t step, Behavior behavior)
{
    return findStepAfter(timeline, step, [&](std::size_t at) {
        return std::ranges::count(timeline.entriesAfter(at), Origin{behavior, false}, &Entry::origin) > 0;
    });
}

bool isTurnTaken(const Timeline& timeline)
{
    if (!timeline.head().activeUnit())
        return false;
    const std::span<const Entry> entries = timeline.entries();
    for (auto entry = entries.rbegin(); !std::holds_alternative<NextTurn>(entry->command); ++entry)
        if (orderedUnit(entry->command))
            return !entry->origin.behavior;
    return false;
}

} // namespace sandtable
