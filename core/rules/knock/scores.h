#pragma once

#include "core/rules/world.h"

// The scoring of the Knock Early rule. Low is good.

namespace sandtable {

/// The mean over the side's units of the percentage of health lost. To a viewer, others' face-down units are unhurt.
double healthLostBy(const World& world, SideId side, std::optional<SideId> viewer = {});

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
std::vector<Score> scoresOf(const World& world, std::optional<SideId> viewer = {});

/// A finisher loses unless this is so, or knocking on the first turn could never lose.
bool hasHurtRival(const World& world, SideId side, std::optional<SideId> viewer = {});

/// At the end of the final turn.
Outcome outcomeByScores(const World& world);

} // namespace sandtable
