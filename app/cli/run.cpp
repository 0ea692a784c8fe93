#include "app/cli/run.h"

#include "app/cli/players.h"
#include "app/cli/studies.h"
#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/text/text_file.h"
#include "core/lab/findings/caveats.h"
#include "core/model/limits.h"
#include "core/wording/report_text.h"
#include "core/wording/stall_text.h"

#include <iostream>

namespace sandtable::cli {

std::optional<Played> playOne(const Arguments& arguments, const ScenarioPtr& scenario)
{
    Diagnostics doubts;
    const Result<std::string> script =
        arguments.script.empty() ? std::string() : readTextFile(arguments.script, limits::encounterBytes, &doubts);
    complain(doubts);
    if (!script) {
        complain({script.error()});
        return std::nullopt;
    }
    const std::vector<AgentSeat> seats = agentsOf(arguments, std::span(&scenario, 1)).value();
    Played played{Timeline(readied(arguments, scenario), {arguments.seed, arguments.run}), sidesOf(seats, *scenario)};
    try {
        ScriptResult result;
        playWithAgents(seats, played.timeline,
                       [&](Controllers& controllers) { result = runScript(played.timeline, controllers, *script); });
        (arguments.json ? std::cerr : std::cout) << result.output;
        played.status = result.status;
        result.failure.file = arguments.script;
        if (result.status != Reply::Status::Done)
            complain({result.failure});
    } catch (const AgentFault& fault) {
        played.status = Reply::Status::Refused;
        refuseBattle(arguments, *scenario, fault.reason, arguments.run);
    }
    if (const std::optional<Diagnostic>& fault = played.timeline.head().state().fault) {
        played.isFaulty = true;
        refuseBattle(arguments, *scenario, *fault, arguments.run);
    }
    return played;
}

ExitStatus runCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::optional<Played> played = playOne(arguments, scenario);
    if (!played)
        return ExitStatus::BadInput;
    const Timeline& timeline = played->timeline;
    const bool stopped = played->status != Reply::Status::Done;
    // A battle that was stopped is recorded too, and its replay opens where it failed. No AI made an agent's choices.
    const Players players{{played->agentSides.begin(), played->agentSides.end()}, {}};
    if (!arguments.record.empty()
        && !save(arguments.record, writeReplay(timeline, stopped ? timeline.lastStep() : 0, players)))
        return ExitStatus::BadInput;
    if (played->isFaulty || played->status == Reply::Status::Refused)
        return ExitStatus::BadInput;

    const BattleReport report = reportOf(timeline);
    const Lineup lineup = lineupOf(timeline.scenario(), played->agentSides);
    const std::string stall = stallText(timeline);
    if (arguments.json) {
        std::cout << toJson(*scenario, report, {lineup.player, stall});
    } else {
        std::cout << toText(*scenario, report) << stall << (stall.empty() ? "" : "\n");
        if (arguments.player || !arguments.agents.empty() || hasPlanners(*scenario))
            std::cout << lineupSentence(lineup) << '\n';
    }
    return stopped ? ExitStatus::CheckFailed : ExitStatus::Done;
}

} // namespace sandtable::cli
