#include "core/run/landmarks.h"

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
    const auto beginsTurn = [&](std::size_t at) { return findInStep<TurnStarted>(timeline, at) != nullptr; };
    return findStepAfter(timeline, step, beginsTurn).value_or(timeline.lastStep());
}

std::size_t previousTurnStep(const Timeline& timeline, std::size_t step)
{
    while (step > 0)
        if (findInStep<TurnStarted>(timeline, --step) != nullptr)
            break;
    return step;
}

} // namespace sandtable
