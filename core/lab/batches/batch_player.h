#pragma once

#include "core/lab/batches/batch.h"
#include "core/lab/batches/convoy.h"
#include "core/lab/batches/recorder.h"
#include "core/wording/stall_text.h"

namespace sandtable {

Tally emptyTally(const Scenario& scenario, bool withDetails, std::span<const AgentSeat> agents = {});

/// One thread's share of a batch: plays battles a convoy at a time, and tallies them.
class BatchPlayer {
public:
    BatchPlayer(const Scenario& scenario, std::span<const AgentSeat> agents, std::size_t tableBudgetBytes);
    BatchPlayer(const BatchPlayer&) = delete;
    BatchPlayer& operator=(const BatchPlayer&) = delete;
    ~BatchPlayer() = default;

    /// Plays that many of the batch's runs, from that place among them. Empty if it was stopped.
    std::optional<Tally> play(const BatchOptions& options, std::uint64_t first, std::size_t runs,
                              const std::stop_token& stop);

private:
    /// A battle just before a command that went otherwise for some of its runs.
    struct Parting {
        /// The battle had not begun, and the rest means nothing.
        bool isAtTheStart = false;
        State state;
        /// The deed of a decision whose move has been made.
        std::optional<std::pair<Command, Origin>> deed;
        Recorder::Course recorded;
        std::optional<StallWatch> stallWatch;
    };

    void begin();
    void resume(const Parting& parting);
    void playOut(const std::stop_token& stop);
    void submit(const Command& command, const Origin& origin);
    void submitForAll(const Command& command, const Origin& origin);
    bool partWays();
    Parting& nextParting();
    void count();
    void countAftermath(const World& end, const Scores& scores, std::uint64_t runs);

    Events m_events;
    Battle m_battle;
    Controllers m_controllers;
    SeatedAgents m_agents;
    StallWatch m_stallWatch;
    /// Those whose price is counted.
    std::vector<UnitId> m_party;
    Convoy m_convoy;
    /// By the convoy's numbers. Those beyond are kept for their buffers.
    std::vector<Parting> m_partings;
    std::vector<Draw> m_draws;
    std::uint64_t m_whimCount = 0;

    // The rest are of the convoy in hand.
    const BatchOptions* m_options = nullptr;
    Tally m_tally;
    /// Writes into the tally.
    std::optional<Recorder> m_recorder;
};

} // namespace sandtable
