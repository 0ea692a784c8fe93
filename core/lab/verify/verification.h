#pragma once

#include "core/lab/verify/game_log.h"
#include "core/model/encounter.h"

#include <stop_token>

// Whether a game's log could have come of an encounter's rules.
namespace sandtable {

/// A result that the rules call impossible.
struct Mismatch {
    int line = 0;
    /// "hale on cinder, with Longsword".
    std::string strike;
    std::string cause;
    /// The formulas with that strike's values in them, a line for each.
    std::string working;
};

struct BiasTest {
    /// `hitRate`, `criticalRate` or `damage`.
    std::string figure;
    /// "all strikes", or "hale, with Longsword".
    std::string group;
    std::int64_t count = 0;
    /// Means for one strike; a rate is from 0 to 1.
    double seen = 0;
    double expected = 0;
    double pValue = 1;
    bool isBiased = false;
    /// Of its first strike; empty for all strikes.
    std::string working = {};
};

struct Verification {
    /// Of the log's lines. The rest had too many ways to go through, or came after a mismatch in their exchange.
    std::int64_t checked = 0;
    std::int64_t lines = 0;
    std::int64_t mismatchCount = 0;
    /// The first thousand.
    std::vector<Mismatch> mismatches;
    /// Those of all strikes, and each other that shows a bias.
    std::vector<BiasTest> tests;
    /// What the log does not say, and that may matter.
    std::vector<std::string> caveats;

    bool agrees() const;
};

/// A log that follows the rules is called biased about this often, or less.
inline constexpr double falseAlarmRate = 0.01;

/// The encounter must be valid. An error has the log's line. Once stopped, the result means nothing.
Result<Verification> verify(const Encounter& encounter, const GameLog& log, const std::stop_token& stop = {});

} // namespace sandtable
