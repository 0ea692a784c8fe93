#pragma once

#include "core/base/diagnostic.h"
#include "core/play/timeline.h"

#include <functional>

namespace sandtable {

/// A player from outside the engine. It plays one side in one battle after another, and throws an AgentFault when it
/// cannot go on.
class Agent : public Controller {
public:
    /// Before anything has happened. It may deploy its units through `submit`.
    virtual void begin(const Battle& battle, const std::function<void(const Command&)>& submit) = 0;
    virtual void finish(const Battle& battle) = 0;
};

struct AgentFault {
    Diagnostic reason;
};

/// A side that agents play. Each thread makes its own.
struct AgentSeat {
    /// By name, since one study may play several encounters. One without such a side has no use for the seat.
    std::string side;
    /// Tells one agent from another, so that the parts of two are not merged.
    std::uint64_t fingerprint = 0;
    std::function<std::shared_ptr<Agent>(SideId)> make = {};
};

/// In the scenario's order.
std::vector<SideId> sidesOf(std::span<const AgentSeat> seats, const Scenario& scenario);

/// The agents of one thread's battles.
class SeatedAgents {
public:
    /// Each takes the place of its side's controller.
    SeatedAgents(std::span<const AgentSeat> seats, const Scenario& scenario, Controllers& controllers);

    bool empty() const { return m_agents.empty(); }
    void begin(const Battle& battle, const std::function<void(const Command&)>& submit);
    /// They hear nothing of a battle that was broken off.
    void finish(const Battle& battle);

private:
    std::vector<std::shared_ptr<Agent>> m_agents;
};

/// Seats the agents for one battle, which `play` carries on.
void playWithAgents(std::span<const AgentSeat> seats, Timeline& timeline,
                    const std::function<void(Controllers&)>& play);

} // namespace sandtable
