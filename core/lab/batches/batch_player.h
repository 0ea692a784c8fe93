#pragma once

#include "core/lab/batches/batch.h"
#include "core/lab/batches/recorder.h"
#include "core/wording/stall_text.h"

namespace sandtable {

Tally emptyTally(const Scenario& scenario, bool withDetails, std::span<const AgentSeat> agents = {});

/// One thread's share of a batch: plays battles one after another, and tallies them.
class BatchPlayer {
public:
    BatchPlayer(const Scenario& scenario, const BatchOptions& options, std::size_t tableBudgetBytes);
    BatchPlayer(const BatchPlayer&) = delete;
    BatchPlayer& operator=(const BatchPlayer&) = delete;
    ~BatchPlayer() = default;

    /// False if it was stopped, or a formula or an agent failed.
    bool play(std::uint64_t run, const std::stop_token& stop);
    /// Of the battle just played.
    RunResult result(std::uint64_t run) const;
    const Tally& tally() const { return m_tally; }

private:
    void learnOpening(const std::stop_token& stop);
    void playOut(const std::stop_token& stop);
    void count(const State& end, std::uint64_t run);
    void countAftermath(const World& end);

    const BatchOptions& m_options;
    Tally m_tally;
    Events m_events;
    Battle m_battle;
    Controllers m_controllers;
    SeatedAgents m_agents;
    StallWatch m_stallWatch;
    /// Those whose price is counted.
    std::vector<UnitId> m_party;
    /// Of the battle just played.
    Scores m_scores;
    /// Writes into the tally.
    std::optional<Recorder> m_recorder;
    /// Where the opening ends, and what it adds to each count in the details.
    std::optional<State> m_openingEnd;
    std::vector<std::pair<std::uint64_t*, std::uint64_t>> m_openingCounts;
};

} // namespace sandtable
