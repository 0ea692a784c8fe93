#include "app/cli/studies.h"
#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/console.h"
#include "core/wording/report_text.h"

#include <iostream>

namespace sandtable::cli {

ExitStatus runCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    Diagnostics doubts;
    const Result<std::string> script =
        arguments.script.empty() ? std::string() : readTextFile(arguments.script, limits::encounterBytes, &doubts);
    complain(doubts);
    if (!script)
        return refuse({script.error()});

    Timeline timeline(scenario, {arguments.seed, arguments.run});
    ScriptResult result = runScript(timeline, *script);
    (arguments.json ? std::cerr : std::cout) << result.output;
    const bool stopped = result.status != Reply::Status::Done;
    if (stopped) {
        result.failure.file = arguments.script;
        complain({result.failure});
    }

    // A script that stopped is recorded too, and its replay opens where it failed.
    if (!arguments.record.empty() && !save(arguments.record, writeReplay(timeline, stopped ? timeline.lastStep() : 0)))
        return ExitStatus::BadInput;
    if (timeline.head().state().fault)
        return refuseFormula(arguments, *scenario, *timeline.head().state().fault, arguments.run);
    if (result.status == Reply::Status::Refused)
        return ExitStatus::BadInput;
    const BattleReport report = reportOf(timeline);
    std::cout << (arguments.json ? toJson(*scenario, report) : toText(*scenario, report));
    return stopped ? ExitStatus::CheckFailed : ExitStatus::Done;
}

} // namespace sandtable::cli
