#include "core/lab/campaigns/curve.h"

#include "core/base/portable_math.h"

#include <cmath>

namespace sandtable {
namespace {

// Newcombe's interval for two independent rates, made of their Wilson intervals.
Rate dropBetween(const Rate& from, const Rate& to)
{
    const double drop = from.rate - to.rate;
    return {drop, drop - portable::lengthOf(from.rate - from.low, to.high - to.rate),
            drop + portable::lengthOf(from.high - from.rate, to.rate - to.low)};
}

} // namespace

std::optional<Rate> StageFigures::odds() const
{
    return tally.runs > 0 ? std::optional(tally.winRate(scenario->party())) : std::nullopt;
}

std::optional<double> StageFigures::meanFallenOnArrival() const
{
    if (tally.runs == 0)
        return std::nullopt;
    return static_cast<double>(arrivals.fallen) / static_cast<double>(tally.runs);
}

std::optional<double> StageFigures::meanHealthOnArrival() const
{
    if (tally.runs == 0)
        return std::nullopt;
    return static_cast<double>(arrivals.health) / static_cast<double>(tally.runs * Aftermath::wholeHealth);
}

std::vector<Spike> spikesOf(const Curve& curve)
{
    std::vector<Spike> spikes;
    for (std::size_t stage = 0; stage < curve.stages.size() && curve.stages.size() > 1; ++stage) {
        const std::size_t neighbour = stage == 0 ? 1 : stage - 1;
        const std::optional<Rate> own = curve.stages[stage].odds();
        const std::optional<Rate> other = curve.stages[neighbour].odds();
        if (!own || !other)
            continue;
        if (const Rate drop = dropBetween(*other, *own); drop.low > spikeDrop)
            spikes.push_back({stage, neighbour, drop});
    }
    return spikes;
}

} // namespace sandtable
