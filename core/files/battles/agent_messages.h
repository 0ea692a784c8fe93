#pragma once

#include "core/base/diagnostic.h"
#include "core/battle/battle.h"

#include <string>

// What an agent is told and what it answers, each as one line of JSON. No message holds the seed, a roll, or anything
// that the side's Observation hides.
namespace sandtable {

inline constexpr int agentProtocol = 1;

struct AgentQuestion {
    UnitId unit{};
    std::vector<Command> orders;
    /// Giving no order is then the first answer on offer.
    bool mayPass = false;
    bool isDeployment = false;
};

struct AgentAnswer {
    /// Empty for a pass. One that was given as a line need not be legal.
    std::optional<Command> order;
    /// Real time: until the unit is asked again.
    std::optional<int> waitMs = {};
};

std::string startMessage(const World& world, SideId side);
std::string questionMessage(const World& world, const AgentQuestion& question);
std::string endMessage(const World& world, SideId side);

Result<AgentAnswer> readAnswer(const Scenario& scenario, const AgentQuestion& question, std::string_view line);

} // namespace sandtable
