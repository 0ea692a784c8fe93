#include "core/lab/batches/lineup.h"

#include "core/base/strings.h"

namespace sandtable {

Lineup lineupOf(const Scenario& scenario, std::span<const SideId> agentSides)
{
    Lineup lineup{scenario.player(), scenario.isRealTime()};
    for (const SideId side : agentSides) {
        if (side == scenario.party()) {
            lineup.player.reset();
            lineup.isPartyAnAgents = true;
        } else {
            lineup.agentSides.push_back(scenario.sideName(side));
        }
    }
    return lineup;
}

std::optional<std::string> playerNameOf(const Lineup& lineup)
{
    if (lineup.isPartyAnAgents)
        return "agent";
    return lineup.player ? std::optional(toText(AiSpec{*lineup.player})) : std::nullopt;
}

std::string agentsText(const Lineup& lineup)
{
    std::string text;
    for (const std::string& side : lineup.agentSides)
        text += " and " + excerpt(side) + " by an agent";
    return text;
}

std::string toText(const Lineup& lineup)
{
    std::string text = "the party played ";
    if (lineup.isPartyAnAgents)
        text += "by an agent";
    else
        text += lineup.player ? "by " + toText(AiSpec{*lineup.player}) : "as each of its units says";
    if (lineup.player == AiProfile::Expert && lineup.isRealTime)
        text += " (who plays as practised in real time)";
    return text + agentsText(lineup);
}

} // namespace sandtable
