#pragma once

#include "core/lab/batches/agent.h"
#include "core/lab/batches/details.h"
#include "core/lab/batches/lineup.h"
#include "core/lab/batches/measures.h"
#include "core/rules/state.h"
#include "core/scenario/scenario.h"

#include <atomic>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace sandtable {

/// How battles left the board.
struct Aftermath {
    /// The score of a party with all its health left.
    static constexpr std::uint64_t wholeHealth = 1'000'000;

    /// Those that it covers: the parts of release 0.1 have none of this.
    std::uint64_t runs = 0;
    /// By Measure. The party's price leaves out props and summons.
    std::array<Moments, measureCount> scores = {};
    /// Of a hash of each battle's end.
    std::uint64_t leastHash = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t greatestHash = 0;

    void add(const Aftermath& other);
    bool operator==(const Aftermath&) const = default;
};

/// A battle that reached the limit, and why it did.
struct Stall {
    std::uint64_t run = 0;
    std::string why;

    bool operator==(const Stall&) const = default;
};

/// The outcomes of many battles. Every figure is a whole-number sum, a least or a first, so the order of adding cannot
/// change a result.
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
    /// The first battle, by run, that a formula or an agent ended. With one, the other figures mean nothing.
    std::optional<std::pair<std::uint64_t, Diagnostic>> fault = {};
    std::optional<Details> details = {};
    Aftermath aftermath = {};
    std::optional<Stall> firstStall = {};
    Lineup lineup = {};

    void add(const Tally& other);
    Rate winRate(SideId side) const { return rateOf(wins[indexOf(side)], runs); }
    Rate drawRate() const { return rateOf(draws, runs); }
    Rate knockRate(SideId side) const { return rateOf(knocks[indexOf(side)], runs); }
    Rate knockWinRate(SideId side) const { return rateOf(knockWins[indexOf(side)], knocks[indexOf(side)]); }
    Rate rateOf(std::uint64_t count, std::uint64_t outOf) const;
    /// Whether there are two or more battles, and all ended at the same moment with each unit as hurt and on one tile.
    bool areAllAlike() const;
    /// The party's price, over wins and losses alike: its units that are knocked out at the end.
    std::optional<double> meanFallen() const;
    /// From 0 to 1.
    std::optional<double> meanHealthLeft() const;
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
    Scores scores = {};
};

class World;

/// Links each battle of a batch to others. Threads call both at once, though never for the same run.
struct Relay {
    /// May change the starting position.
    std::function<void(World&, std::uint64_t run)> prepare;
    std::function<void(const World&, std::uint64_t run)> collect;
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
    /// In the order of their sides.
    std::span<const AgentSeat> agents = {};
    /// Not with `start`.
    const Relay* relay = nullptr;
};

/// Plays the battles with the AI on every side that no agent has. Once stopped, it returns those that it had finished.
Tally runBatch(const Scenario& scenario, const BatchOptions& options, const std::stop_token& stop = {});

/// For one batch after another of one scenario, which must outlive it. Each gives what `runBatch` would, but starts
/// with all that the last had worked out.
class Batches {
public:
    explicit Batches(const Scenario& scenario);
    Batches(const Batches&) = delete;
    Batches& operator=(const Batches&) = delete;
    ~Batches();

    Tally run(const BatchOptions& options, const std::stop_token& stop = {});

private:
    struct Seat;

    const Scenario& m_scenario;
    /// By thread.
    std::vector<std::unique_ptr<Seat>> m_seats;
};

} // namespace sandtable
