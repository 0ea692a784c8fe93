#pragma once

#include "core/scenario/scenario.h"

namespace sandtable {

/// Who plays a battle, and so whose figures a batch gives.
struct Lineup {
    /// The party's profile. Empty if its units differ, have their own lists, or are an agent's.
    std::optional<AiProfile> player;
    bool isRealTime = false;
    bool isPartyAnAgents = false;
    /// The names of the other sides that agents play.
    std::vector<std::string> agentSides = {};

    bool operator==(const Lineup&) const = default;
};

Lineup lineupOf(const Scenario& scenario, std::span<const SideId> agentSides = {});

/// "practised" or "agent"; empty where the party's units have no one profile.
std::optional<std::string> playerNameOf(const Lineup& lineup);
/// " and foes by an agent", for each side other than the party.
std::string agentsText(const Lineup& lineup);
/// "the party played by practised".
std::string toText(const Lineup& lineup);

} // namespace sandtable
