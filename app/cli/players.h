#pragma once

#include "app/cli/commands.h"

// What `--player` and `--agent` ask for.
namespace sandtable::cli {

Result<AiProfile> parsePlayer(const std::string& name);
/// In the order of their sides' names, each of which must be in at least one of the encounters. Nothing is started yet.
Result<std::vector<AgentSeat>> agentsOf(const Arguments& arguments, std::span<const ScenarioPtr> scenarios);
Diagnostics checkAgents(const Arguments& arguments, std::span<const ScenarioPtr> scenarios);
/// Warnings where `--player` will not do what it says.
Diagnostics checkPlayer(const Arguments& arguments, const Scenario& scenario);

} // namespace sandtable::cli
