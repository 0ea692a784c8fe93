#pragma once

#include "core/rules/perception/observation.h"

// The scoring of the Knock Early rule. Low is good.

namespace sandtable {

/// The mean over the side's units of the percentage of health lost.
double healthLostBy(const Observation& seen, SideId side);

struct Score {
    /// Rounded down.
    int healthLost = 0;
    int penalty = 0;
    int bonus = 0;

    int total() const { return healthLost + penalty - bonus; }
};

Score plainScore(double healthLost);
Score finishersScore(const Rules& rules, double healthLost, int lowestOther);

/// By side, as they stand now. Once there is a finisher, its score has its penalty and bonus.
std::vector<Score> scoresOf(const Observation& seen);

/// A finisher loses unless this is so, or knocking on the first turn could never lose.
bool hasHurtRival(const Observation& seen, SideId side);

/// At the end of the final turn.
Outcome outcomeByScores(const World& world);

} // namespace sandtable
