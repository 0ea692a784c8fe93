#pragma once

#include "core/play/play.h"

#include <functional>
#include <span>
#include <vector>

namespace sandtable {

/// One recorded command.
struct Entry {
    Command command;
    Origin origin;
    /// How many events there were once it had been carried out.
    std::size_t eventsAfter = 0;
};

/// A recorded battle that can be sought in and played on.
///
/// Step 0 is the start, and step K the moment after the Kth command. NextTurn is no step of its own but belongs to
/// the one before it, so at every step somebody is about to act. In real time each tick is a step, together with
/// the AI's orders that came just before it.
class Timeline {
public:
    Timeline(ScenarioPtr scenario, BattleSeed seed);

    const Scenario& scenario() const { return *m_scenario; }
    const ScenarioPtr& sharedScenario() const { return m_scenario; }
    BattleSeed seed() const { return m_seed; }
    /// The battle after everything recorded.
    const Battle& head() const { return m_head; }

    /// Carries a command out at the head. A refused one is not recorded.
    std::optional<Refusal> submit(const Command& command, Origin origin = {});
    /// Lets the AI play until the battle ends or `stop`, which is asked before each decision, says so.
    void playOn(Controllers& controllers, const std::function<bool(const Battle&)>& stop = {});
    /// Real time: one tick, with the AI playing every unit but the person's.
    void playTick(Controllers& controllers, std::optional<UnitId> personsUnit);
    /// The same battle up to a step, to be played on differently.
    Timeline branchAt(std::size_t step) const;

    std::size_t lastStep() const { return m_stepEnds.size() - 1; }
    State stateAt(std::size_t step) const;
    /// The command that leads on from a step; null at the last.
    const Entry* entryAfter(std::size_t step) const;
    /// All the commands between a step and the next.
    std::span<const Entry> entriesAfter(std::size_t step) const;
    /// What happened on the way to a step.
    std::span<const Event> eventsOf(std::size_t step) const;
    /// How many events have happened by a step.
    std::size_t eventCountAt(std::size_t step) const;
    std::size_t stepOfEvent(std::size_t eventIndex) const;

    std::span<const Entry> entries() const { return m_entries; }
    std::span<const Event> events() const { return m_events; }
    /// The events from before any command.
    std::size_t openingEventCount() const { return m_openingEventCount; }

private:
    static constexpr std::size_t entriesPerKeyframe = 64;

    ScenarioPtr m_scenario;
    BattleSeed m_seed;
    Events m_events;
    Battle m_head;
    std::size_t m_openingEventCount;
    std::vector<Entry> m_entries;
    /// For each step, how many entries lead to it.
    std::vector<std::size_t> m_stepEnds{0};
    /// Keyframe i is the state after i * entriesPerKeyframe entries.
    std::vector<State> m_keyframes;
};

/// A whole battle played by the AI.
Timeline playBattle(ScenarioPtr scenario, BattleSeed seed);

} // namespace sandtable
