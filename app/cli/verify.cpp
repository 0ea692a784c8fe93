#include "app/cli/links.h"
#include "core/exchange/logs/log_file.h"
#include "core/files/text/text_file.h"

#include <iostream>

namespace sandtable::cli {
namespace {

ExitStatus verifyCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::string& path = arguments.secondFile;
    const Result<Verification> found =
        readFileBytes(path, mostLogBytes).and_then(readGameLog).and_then([&](GameLog log) {
            attributeTo(log.warnings, path);
            complain(log.warnings);
            return verify(scenario->source(), log);
        });
    if (!found)
        return refuse({found.error()}, path);
    std::cout << (arguments.json ? toJson(*found) : toText(*found));
    return found->agrees() ? ExitStatus::Done : ExitStatus::CheckFailed;
}

} // namespace

void addVerifyCommand(CommandTable& table)
{
    table.addOnEncounter("verify", "Check a game's own log against the rules", opened<verifyCommand>)
        .add_option("--log", table.given.secondFile, "CSV or JSON Lines, with a line for each strike")
        ->type_name("LOG")
        ->required();
}

} // namespace sandtable::cli
