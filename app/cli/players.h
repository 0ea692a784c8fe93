#pragma once

#include "app/cli/commands.h"

// What `--player` and `--agent` ask for.
namespace sandtable::cli {

Result<AiProfile> parsePlayer(const std::string& name);
/// In the order of their sides. Nothing is started yet.
Result<std::vector<AgentSeat>> agentsOf(const Arguments& arguments, const Scenario& scenario);
/// Errors of `--agent`, and warnings where `--player` will not do what it says.
Diagnostics checkPlayers(const Arguments& arguments, const Scenario& scenario);

} // namespace sandtable::cli
