#include "core/lab/design/brief_gauge.h"

#include <cmath>

namespace sandtable {
namespace {

constexpr double mostStalls = 0.02;
// A 95% interval is this many standard errors wide.
constexpr double errorsInAnInterval = 3.92;

double widthOf(const Rate& estimate)
{
    return estimate.isOfOneBattle ? 0 : estimate.high - estimate.low;
}

double stallShareOf(const Tally& tally)
{
    return static_cast<double>(tally.stalemates) / static_cast<double>(tally.runs);
}

// An end that nothing can pass needs no margin, and no range gives up more than half of itself.
Criterion narrowed(Criterion criterion, double margin)
{
    const double floor = criterion.least.value_or(0);
    const double ceiling = criterion.most.value_or(isShare(criterion.measure) ? 1 : floor + 4 * margin);
    margin = std::min(margin, (ceiling - floor) / 4);
    if (floor > 0)
        criterion.least = floor + margin;
    if (criterion.most && (!isShare(criterion.measure) || ceiling < 1))
        criterion.most = ceiling - margin;
    return criterion;
}

} // namespace

BriefGauge::BriefGauge(const Scenario& scenario, std::vector<Criterion> criteria, const Tally& present)
    : m_criteria(std::move(criteria))
    , m_partySize(static_cast<double>(scenario.unitIds().size() - scenario.rivalsOf(scenario.party()).size()))
    , m_stallsAllowed(present.stalemates > 0 ? std::min(mostStalls, wilsonRate(present.stalemates, present.runs).high)
                                             : 0)
{
    for (std::size_t measure = 0; measure < measureCount; ++measure)
        m_presentMeans[measure] = estimateOf(scenario, present, static_cast<Measure>(measure)).value_or(Rate{}).rate;
}

double BriefGauge::spanOf(Measure measure) const
{
    if (isShare(measure))
        return 1;
    return measure == Measure::Fallen ? m_partySize : std::max(4.0, m_presentMeans[indexOf(measure)]);
}

bool BriefGauge::stalls(const Tally& tally, double length) const
{
    // A short batch may have a few more by luck, which a long one then settles.
    return length >= 1 ? stallShareOf(tally) > m_stallsAllowed
                       : tally.stalemates > 0 && wilsonRate(tally.stalemates, tally.runs).low > m_stallsAllowed;
}

Reading BriefGauge::read(std::span<const Figure> figures) const
{
    Reading reading;
    for (const auto& [estimate, tally, length] : figures) {
        const Criterion& criterion = m_criteria[reading.offsets.size()];
        const double span = spanOf(criterion.measure);
        const double width = estimate ? widthOf(*estimate) : 0;
        const double margin = width / 2 * std::sqrt(length);
        double offset = estimate ? narrowed(criterion, margin).excessOf(estimate->rate) / span : 1;
        // Among those that the party always wins, the one that costs it more is the nearer to a fight.
        if (criterion.measure == Measure::Wins && offset > 0 && estimate && estimate->rate >= 1)
            offset += 0.3 * tally->meanHealthLeft().value_or(0);
        const double error = width / errorsInAnInterval / span;
        const double stalling = stalls(*tally, length) ? 0.1 + stallShareOf(*tally) : 0;
        reading.offsets.push_back(offset);
        reading.miss += std::abs(offset) + stalling;
        reading.leastMiss += std::max(0.0, std::abs(offset) - error) + stalling;
        reading.noise = std::max(reading.noise, error);
        reading.stalls = reading.stalls || stalling > 0;
    }
    return reading;
}

BriefGauge::Verdict BriefGauge::verdictOn(std::span<const Figure> figures, double narrowing) const
{
    Verdict verdict = Verdict::Sure;
    for (std::size_t place = 0; place < figures.size(); ++place) {
        const auto& [estimate, tally, length] = figures[place];
        const Criterion& criterion = m_criteria[place];
        if (!estimate || criterion.excessOf(estimate->rate) != 0 || stalls(*tally, length))
            return Verdict::Missed;
        // "Never" and "always" can be seen, but no interval lies within them.
        const bool isAbsolute = criterion.most == 0.0 || (isShare(criterion.measure) && criterion.least == 1.0);
        const auto isOutside = [&](double end) {
            return criterion.excessOf(std::lerp(estimate->rate, end, narrowing)) != 0;
        };
        if (!isAbsolute && !estimate->isOfOneBattle && (isOutside(estimate->low) || isOutside(estimate->high)))
            verdict = Verdict::WithinLuck;
    }
    return verdict;
}

} // namespace sandtable
