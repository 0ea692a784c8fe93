#include "core/lab/batches/agent.h"

namespace sandtable {

std::vector<SideId> sidesOf(std::span<const AgentSeat> seats, const Scenario& scenario)
{
    std::vector<SideId> sides;
    for (const SideId side : scenario.sideIds())
        if (std::ranges::count(seats, scenario.sideName(side), &AgentSeat::side) > 0)
            sides.push_back(side);
    return sides;
}

SeatedAgents::SeatedAgents(std::span<const AgentSeat> seats, const Scenario& scenario, Controllers& controllers)
{
    for (const SideId side : scenario.sideIds())
        if (const auto seat = std::ranges::find(seats, scenario.sideName(side), &AgentSeat::side); seat != seats.end())
            controllers.assign(side, m_agents.emplace_back(seat->make(side)));
}

void SeatedAgents::begin(const Battle& battle, const std::function<void(const Command&)>& submit)
{
    for (const std::shared_ptr<Agent>& agent : m_agents)
        agent->begin(battle, submit);
}

void SeatedAgents::finish(const Battle& battle)
{
    for (const std::shared_ptr<Agent>& agent : m_agents)
        if (battle.isOver())
            agent->finish(battle);
}

void playWithAgents(std::span<const AgentSeat> seats, Timeline& timeline, const std::function<void(Controllers&)>& play)
{
    Controllers controllers(timeline.scenario());
    SeatedAgents agents(seats, timeline.scenario(), controllers);
    agents.begin(timeline.head(), [&](const Command& command) { expectAccepted(timeline.submit(command)); });
    play(controllers);
    agents.finish(timeline.head());
}

} // namespace sandtable
