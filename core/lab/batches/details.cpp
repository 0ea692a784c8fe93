#include "core/lab/batches/details.h"

#include <algorithm>
#include <numeric>

namespace sandtable {

Details::Details(const Scenario& scenario)
    : units(scenario.unitIds().size() * unitFigureCount)
    , behaviors(scenario.sideIds().size() * behaviorCount)
    , chronicle(Chronicle())
{
    heat.fill(std::vector<std::uint64_t>(scenario.grid().cellCount()));
}

void Details::add(const Details& other)
{
    addEach(units, other.units);
    addEach(behaviors, other.behaviors);
    for (const Heat kind : heatKinds)
        addEach(heat[indexOf(kind)], other.heat[indexOf(kind)]);
    addEach(winsByLength, other.winsByLength);
    addEach(lossesByLength, other.lossesByLength);
    firstLossByLength.resize(lossesByLength.size(), noRun);
    for (std::size_t length = 0; length < other.firstLossByLength.size(); ++length)
        firstLossByLength[length] = std::min(firstLossByLength[length], other.firstLossByLength[length]);
    keepBest(closestWin, other.closestWin);
    keepBest(longest, other.longest);
    keepBest(firstDraw, other.firstDraw);
    if (chronicle && other.chronicle)
        chronicle->add(*other.chronicle);
    else
        chronicle.reset();
}

std::uint64_t Details::of(Heat kind, Cell cell, std::optional<SideId> side) const
{
    const std::uint64_t ofAll = heat[indexOf(kind)][indexOf(cell)];
    if (!side || ofAll == 0)
        return ofAll;
    if (!chronicle)
        return 0;
    const auto found = chronicle->heat.find(Chronicle::heatPlace(*side, indexOf(kind), indexOf(cell)));
    return found == chronicle->heat.end() ? 0 : found->second;
}

std::vector<std::uint64_t> Details::decidedByLength() const
{
    std::vector<std::uint64_t> decided = winsByLength;
    addEach(decided, lossesByLength);
    return decided;
}

std::optional<std::uint64_t> Details::typicalLoss() const
{
    const std::optional<std::size_t> median = quantileOf(lossesByLength, 0.5);
    return median ? std::optional(firstLossByLength[*median]) : std::nullopt;
}

void keepBest(std::optional<BestRun>& best, const std::optional<BestRun>& other)
{
    if (other && (!best || other->mark > best->mark || (other->mark == best->mark && other->run < best->run)))
        best = other;
}

void addEach(std::vector<std::uint64_t>& sums, const std::vector<std::uint64_t>& more)
{
    sums.resize(std::max(sums.size(), more.size()));
    for (std::size_t index = 0; index < more.size(); ++index)
        sums[index] += more[index];
}

std::optional<std::size_t> quantileOf(std::span<const std::uint64_t> counts, double share)
{
    const double wanted = share * static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
    std::uint64_t sofar = 0;
    for (std::size_t place = 0; place < counts.size(); ++place) {
        sofar += counts[place];
        if (sofar > 0 && static_cast<double>(sofar) >= wanted)
            return place;
    }
    return std::nullopt;
}

} // namespace sandtable
