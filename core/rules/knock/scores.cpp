#include "core/rules/knock/scores.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sandtable {

double healthLostBy(const Observation& seen, SideId side)
{
    const World& world = seen.world();
    double sum = 0;
    int count = 0;
    for (const UnitId unit : world.scenario().unitIds()) {
        if (world.sideOf(unit) != side || world.isSpare(unit) || world.spec(unit).isProp)
            continue;
        sum += std::min(100.0, 100 * static_cast<double>(seen.woundsOf(unit)) / world.healthOf(unit));
        ++count;
    }
    return count > 0 ? sum / count : 100;
}

Score plainScore(double healthLost)
{
    // Thirds that add up to a whole number may fall a hair short of it.
    return {static_cast<int>(std::floor(healthLost + 1e-9))};
}

Score finishersScore(const Rules& rules, double healthLost, int lowestOther)
{
    const int lost = plainScore(healthLost).healthLost;
    return {lost, lowestOther < lost ? rules.knockEarly.penalty : 0, rules.knockEarly.bonus};
}

std::vector<Score> scoresOf(const Observation& seen)
{
    const World& world = seen.world();
    const std::optional<Finale>& finale = world.state().finale;
    std::vector<Score> scores;
    int lowestOther = std::numeric_limits<int>::max();
    for (const SideId side : world.scenario().sideIds()) {
        scores.push_back(plainScore(healthLostBy(seen, side)));
        if (!finale || side != finale->finisher)
            lowestOther = std::min(lowestOther, scores.back().healthLost);
    }
    if (finale)
        scores[indexOf(finale->finisher)] =
            finishersScore(world.rules(), healthLostBy(seen, finale->finisher), lowestOther);
    return scores;
}

bool hasHurtRival(const Observation& seen, SideId side)
{
    return std::ranges::any_of(seen.world().scenario().rivalsOf(side),
                               [&](UnitId unit) { return seen.woundsOf(unit) > 0; });
}

Outcome outcomeByScores(const World& world)
{
    const SideId finisher = world.state().finale.value().finisher;
    const bool isForfeit = !hasHurtRival(Observation(world), finisher);
    const std::vector<Score> scores = scoresOf(Observation(world));
    Outcome outcome{std::nullopt, isForfeit ? EndReason::EmptyFinish : EndReason::LowestScore};
    int lowest = std::numeric_limits<int>::max();
    for (const SideId side : world.scenario().sideIds()) {
        const int total = scores[indexOf(side)].total();
        if ((isForfeit && side == finisher) || total > lowest)
            continue;
        outcome.winner = total < lowest ? std::optional(side) : std::nullopt;
        lowest = total;
    }
    return outcome;
}

} // namespace sandtable
