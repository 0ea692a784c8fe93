#pragma once

#include "core/lab/batches/details.h"
#include "core/lab/batches/statistics.h"
#include "core/rules/state.h"
#include "core/scenario/scenario.h"

#include <atomic>
#include <optional>
#include <stop_token>
#include <vector>

namespace sandtable {

/// The outcomes of many battles. Every field is a whole-number sum, so the order of adding cannot change a result.
struct Tally {
    std::uint64_t runs = 0;
    /// By side.
    std::vector<std::uint64_t> wins;
    std::uint64_t draws = 0;
    /// The draws that ran into the turn or time limit.
    std::uint64_t stalemates = 0;
    std::uint64_t turnsInDecided = 0;
    std::uint64_t ticksInDecided = 0;
    /// By side, with Knock Early on: the battles in which it knocked, and those of them that it won.
    std::vector<std::uint64_t> knocks = {};
    std::vector<std::uint64_t> knockWins = {};
    /// The first battle, by run, that a formula ended. Such battles are in no other figure, so these mean nothing.
    std::optional<std::pair<std::uint64_t, Diagnostic>> fault = {};
    std::optional<Details> details = {};

    void add(const Tally& other);
    Rate winRate(SideId side) const { return wilsonRate(wins[indexOf(side)], runs); }
    Rate drawRate() const { return wilsonRate(draws, runs); }
    Rate knockRate(SideId side) const { return wilsonRate(knocks[indexOf(side)], runs); }
    Rate knockWinRate(SideId side) const { return wilsonRate(knockWins[indexOf(side)], knocks[indexOf(side)]); }
    /// Empty when every battle was a draw.
    std::optional<double> meanTurnsDecided() const;
    /// For real time.
    std::optional<double> meanSecondsDecided() const;

    bool operator==(const Tally&) const = default;
};

/// How one battle of a batch ended.
struct RunResult {
    std::uint64_t run = 0;
    Outcome outcome;
    int turns = 0;
    Tick ticks{};
    std::int64_t partyHealth = 0;
};

struct BatchOptions {
    std::uint64_t seed = 1;
    std::uint64_t firstRun = 0;
    std::uint64_t runs = 0;
    /// 0 means one for each core.
    unsigned threads = 0;
    /// If given, every battle goes on from this moment instead of starting afresh.
    const State* start = nullptr;
    /// If given, it counts the battles played, for another thread to show progress.
    std::atomic<std::uint64_t>* finished = nullptr;
    bool withDetails = false;
    /// If given, it gets one for each run, in order.
    std::vector<RunResult>* results = nullptr;
};

/// Plays the battles with the AI on every side. Once stopped, it returns those that it had finished.
Tally runBatch(const Scenario& scenario, const BatchOptions& options, const std::stop_token& stop = {});

} // namespace sandtable
