#include "core/lab/batches/measures.h"

#include "core/lab/batches/batch.h"
#include "core/rules/world.h"

namespace sandtable {

Scores scoresOf(const World& end, std::span<const UnitId> party)
{
    std::uint32_t fallen = 0;
    std::uint64_t left = 0;
    std::uint64_t whole = 0;
    for (const UnitId unit : party) {
        fallen += end.isKnockedOut(unit) ? 1U : 0U;
        left += static_cast<std::uint64_t>(end.healthLeft(unit));
        whole += static_cast<std::uint64_t>(end.healthOf(unit));
    }
    const State& state = end.state();
    const std::optional<SideId> winner = state.outcome.value().winner;
    const bool isWon = winner == end.scenario().party();
    Scores scores;
    const auto score = [&](Measure measure, auto value) {
        scores[indexOf(measure)] = static_cast<std::uint32_t>(value);
    };
    score(Measure::Wins, isWon);
    score(Measure::Flawless, isWon && fallen == 0);
    score(Measure::Fallen, fallen);
    score(Measure::HealthLeft, left * Aftermath::wholeHealth / std::max<std::uint64_t>(whole, 1));
    score(Measure::Draws, !winner);
    if (winner) {
        score(Measure::Length, end.scenario().isRealTime() ? countOf(state.tick) : state.turnsBegun);
        score(Measure::Rounds, end.round());
    }
    return scores;
}

double scaleOf(const Scenario& scenario, Measure measure)
{
    if (measure == Measure::HealthLeft)
        return Aftermath::wholeHealth;
    return measure == Measure::Length && scenario.isRealTime() ? realTimeTicksPerSecond : 1;
}

std::optional<Rate> estimateOf(const Scenario& scenario, const Tally& tally, Measure measure)
{
    if (tally.runs == 0)
        return std::nullopt;
    // These two are known even of the parts of release 0.1.
    if (measure == Measure::Wins || measure == Measure::Draws)
        return measure == Measure::Wins ? tally.winRate(scenario.party()) : tally.drawRate();
    const Moments& moments = tally.aftermath.scores[indexOf(measure)];
    if (moments.count == 0)
        return std::nullopt;
    if (measure == Measure::Flawless)
        return tally.rateOf(moments.sum, moments.count);
    const Rate mean = meanOf(moments);
    const double scale = scaleOf(scenario, measure);
    return Rate{mean.rate / scale, std::max(0.0, mean.low / scale),
                isShare(measure) ? std::min(1.0, mean.high / scale) : mean.high / scale, tally.areAllAlike()};
}

} // namespace sandtable
