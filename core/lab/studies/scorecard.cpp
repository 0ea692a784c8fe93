#include "core/lab/studies/scorecard.h"

#include <cmath>

namespace sandtable {
namespace {

Rate differenceOfShares(const Scorecard& first, const Scorecard& second)
{
    std::uint64_t onlyFirst = 0;
    std::uint64_t onlySecond = 0;
    for (std::size_t run = 0; run < first.wins.size(); ++run) {
        onlyFirst += first.scoreAt(run) > second.scoreAt(run) ? 1U : 0U;
        onlySecond += first.scoreAt(run) < second.scoreAt(run) ? 1U : 0U;
    }
    return pairedDifference(onlyFirst, onlySecond, first.wins.size());
}

// How far one run pulls its batch's mean. A draw has no length, and so no pull.
class RunPulls {
public:
    RunPulls(const Scorecard& card, double mean)
        : m_card(card)
        , m_mean(mean)
        , m_scale(scaleOf(*card.played, card.measure))
        , m_count(static_cast<double>(card.tally.aftermath.scores[indexOf(card.measure)].count))
    {
    }

    double of(std::size_t run) const
    {
        const std::optional<std::uint32_t> score = m_card.scoreAt(run);
        return score ? (*score / m_scale - m_mean) / m_count : 0;
    }
    double count() const { return m_count; }

private:
    const Scorecard& m_card;
    double m_mean;
    double m_scale;
    double m_count;
};

// As Bonett and Price do for shares, it adds a pair that differs by one each way, so that a few runs prove nothing.
Rate differenceOfMeans(const RunPulls& first, const RunPulls& second, double difference, std::size_t runs)
{
    constexpr double z = 1.959963984540054;
    const double fewest = std::min(first.count(), second.count());
    double variance = 2 / (fewest * fewest);
    for (std::size_t run = 0; run < runs; ++run) {
        const double pull = second.of(run) - first.of(run);
        variance += pull * pull * fewest / std::max(1.0, fewest - 1);
    }
    const double margin = z * std::sqrt(variance);
    return {difference, difference - margin, difference + margin};
}

} // namespace

std::optional<std::uint32_t> Scorecard::scoreAt(std::size_t run) const
{
    return measure == Measure::Wins ? std::optional(wins[run] ? 1U : 0U) : scores[run];
}

Result<Scorecard> scorecardOf(const ScenarioPtr& scenario, const Study& study)
{
    return study.ready(scenario).and_then([&](const ScenarioPtr& played) {
        Scorecard card{played, study.measure};
        const RunSink keep = [&](std::span<const RunResult> runs) {
            for (const RunResult& run : runs) {
                card.wins.push_back(run.outcome.winner == played->party());
                if (card.measure != Measure::Wins)
                    card.scores.push_back(run.scores[indexOf(card.measure)]);
            }
        };
        return measure(*played, study, Depth::Outcomes, keep).map([&](const Tally& tally) {
            card.tally = tally;
            return std::move(card);
        });
    });
}

std::optional<Rate> pairedDifference(const Scorecard& first, const Scorecard& second)
{
    const Measure judged = first.measure;
    if (isShare(judged) && judged != Measure::HealthLeft)
        return differenceOfShares(first, second);
    const std::optional<Rate> one = estimateOf(*first.played, first.tally, judged);
    const std::optional<Rate> other = estimateOf(*second.played, second.tally, judged);
    const bool isOfTime = judged == Measure::Length || judged == Measure::Rounds;
    if (!one || !other || (isOfTime && first.played->isRealTime() != second.played->isRealTime()))
        return std::nullopt;
    return differenceOfMeans({first, one->rate}, {second, other->rate}, other->rate - one->rate, first.wins.size());
}

} // namespace sandtable
