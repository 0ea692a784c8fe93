#include "app/cli/players.h"

#include "app/cli/program_agent.h"
#include "core/base/lists.h"
#include "core/base/strings.h"

#include <cmath>

namespace sandtable::cli {
namespace {

Result<AgentSeat> parseAgent(const std::string& text, const Arguments& arguments,
                             std::span<const ScenarioPtr> scenarios)
{
    std::vector<std::string> sides;
    for (const ScenarioPtr& scenario : scenarios)
        for (const SideId side : scenario->sideIds())
            sides.push_back(scenario->sideName(side));
    // A side's name may hold an equals sign, and so may a command.
    const auto named =
        std::ranges::find_if(sides, [&](const std::string& side) { return text.starts_with(side + '='); });
    const std::size_t equals = named != sides.end() ? named->size() : text.find('=');
    if (equals == std::string::npos || trimmed(std::string_view(text).substr(equals + 1)).empty())
        return failure(foundButAllowed(inQuotes(text), R"(SIDE=COMMAND, as in "foes=python3 agent.py")"));
    if (const std::string name = text.substr(0, equals); named == sides.end())
        return failure("there is no side " + inQuotes(name) + suggestion(name, sides));
    const auto isTheParty = [&](const ScenarioPtr& scenario) {
        return scenario->findSide(*named) == scenario->party();
    };
    if (arguments.player && std::ranges::any_of(scenarios, isTheParty))
        return failure("--player also says who plays " + inQuotes(*named) + "; give one or the other");
    const std::string command = text.substr(equals + 1);
    const std::chrono::milliseconds patience(std::llround(1000 * arguments.agentSeconds));
    return AgentSeat{*named, Dice::streamFor(command),
                     [=](SideId side) { return makeProgramAgent(side, command, patience); }};
}

} // namespace

Result<AiProfile> parsePlayer(const std::string& name)
{
    const auto names = collected(ladder, [](AiProfile profile) { return toText(AiSpec{profile}); });
    if (const auto found = std::ranges::find(names, name); found != names.end())
        return ladder.at(static_cast<std::size_t>(found - names.begin()));
    return failure(foundButAllowed(inQuotes(name), "careless, classic, tactician, practised or expert")
                   + suggestion(name, names));
}

Result<std::vector<AgentSeat>> agentsOf(const Arguments& arguments, std::span<const ScenarioPtr> scenarios)
{
    std::vector<AgentSeat> seats;
    for (const std::string& text : arguments.agents) {
        Result<AgentSeat> seat = parseAgent(text, arguments, scenarios);
        if (seat && std::ranges::count(seats, seat->side, &AgentSeat::side) > 0)
            seat = failure(inQuotes(seat->side) + " has two agents; a side can have one");
        if (!seat)
            return tl::make_unexpected(errorAt("--agent", seat.error().message));
        seats.push_back(*seat);
    }
    std::ranges::sort(seats, {}, &AgentSeat::side);
    return seats;
}

Diagnostics checkAgents(const Arguments& arguments, std::span<const ScenarioPtr> scenarios)
{
    const auto agents = agentsOf(arguments, scenarios);
    return agents ? Diagnostics() : Diagnostics{agents.error()};
}

Diagnostics checkPlayer(const Arguments& arguments, const Scenario& scenario)
{
    if (arguments.player && !scenario.playedBy(*arguments.player)->player())
        return {warningAt("--player", "it changes nothing, since every unit of the party is idle or a prop")};
    if (arguments.player == AiProfile::Expert && scenario.isRealTime())
        return {warningAt("--player", "in real time, expert plays as practised")};
    return {};
}

} // namespace sandtable::cli
