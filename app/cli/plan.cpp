#include "app/cli/studies.h"
#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/balance_output.h"
#include "core/lab/findings/practice_findings.h"
#include "core/scenario/role_table.h"
#include "core/story/ink.h"

#include <cctype>
#include <iostream>

namespace sandtable::cli {
namespace {

std::string shellWord(const std::string& word)
{
    const auto isPlain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0
            || std::string_view("./_=,+-").find(letter) != std::string_view::npos;
    };
    if (std::ranges::all_of(word, isPlain))
        return word;
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return quoted + '\'';
}

// Empty once the file keeps the plan, since its next practice starts from there and may end elsewhere.
std::string commandToWatch(const Arguments& arguments, std::uint64_t run)
{
    if (!arguments.record.empty())
        return "sandtable-cli replay " + shellWord(arguments.record);
    if (!arguments.output.empty() && isSameFile(arguments.file, arguments.output))
        return {};
    std::string command = "sandtable-cli run " + shellWord(arguments.file);
    if (!arguments.variant.empty())
        command += " --variant " + shellWord(arguments.variant);
    for (const std::string& assignment : arguments.overrides)
        command += " --set " + shellWord(assignment);
    return command + " --player practised --seed " + std::to_string(arguments.seed) + " --run " + std::to_string(run);
}

// The file as it is written, which no override changes. Null after a complaint.
ScenarioPtr openToKeepIn(const Arguments& arguments)
{
    Diagnostics diagnostics;
    ScenarioPtr written = loadScenario(arguments.file, {}, diagnostics, makeInkNarrator);
    if (!written)
        complain(diagnostics);
    return written && checkOutputs(arguments, filesLinkedBy(written->source(), arguments.file)) ? written : nullptr;
}

Result<void> writeWithPlan(const Arguments& arguments, const Encounter& written, const Scenario& played)
{
    Encounter kept = written;
    keepPlan(kept, played);
    if (!isSameFile(arguments.file, arguments.output))
        moveLinks(kept, arguments.file, arguments.output);
    return writeCopy(arguments.file, arguments.output, writeEncounter(kept), writeEncounter(written));
}

} // namespace

ExitStatus planCommand(const Arguments& arguments)
{
    if (!arguments.variant.empty() && !arguments.output.empty())
        return refuse({errorAt("--variant", "-o keeps a plan in the encounter itself, whose units may be others")});
    Arguments reading = arguments;
    reading.player = AiProfile::Practised;
    // Unlike other outputs, it may be the encounter's own file.
    reading.output.clear();
    const ScenarioPtr scenario = openEncounter(reading);
    const ScenarioPtr written = scenario && !arguments.output.empty() ? openToKeepIn(arguments) : scenario;
    if (!written)
        return ExitStatus::BadInput;
    const Result<PlanStudy> found =
        conduct(studyOf(reading, scenario), [&](const Study& study) { return studyPlan(*scenario, study); });
    if (!found)
        return refuse(arguments, *scenario, found.error());

    if (!arguments.record.empty()
        && !save(arguments.record, writeReplay(playBattle(found->played, {arguments.seed, found->runToWatch}))))
        return ExitStatus::BadInput;
    if (!arguments.output.empty())
        if (const Result<void> kept = writeWithPlan(arguments, written->source(), *found->played); !kept)
            return refuse({kept.error()}, arguments.output);
    const std::string command = commandToWatch(arguments, found->runToWatch);
    Findings findings = findingsOf(*found);
    findings.back().note += "\n  " + (command.empty() ? "Give --record to keep that battle." : command);
    if (!arguments.output.empty())
        findings.push_back({"The plan is kept in " + arguments.output});
    std::cout << (arguments.json ? toJson(*found, arguments.seed, command) : toText(findings));
    return ExitStatus::Done;
}

} // namespace sandtable::cli
