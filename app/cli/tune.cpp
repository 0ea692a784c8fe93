#include "app/cli/players.h"
#include "app/cli/studies.h"
#include "core/base/lists.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/balance_output.h"
#include "core/files/studies/mission_folder.h"
#include "core/lab/findings/study_findings.h"
#include "core/story/ink.h"

#include <iostream>

namespace sandtable::cli {
namespace {

// Within about 1.5 points.
constexpr std::uint64_t tuningRuns = 4000;

} // namespace

ExitStatus tuneCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::optional<std::vector<Dial>> dials = dialsOf(arguments, *scenario);
    if (!dials)
        return ExitStatus::BadInput;
    if (!arguments.target && arguments.measure != Measure::Wins)
        return refuse({errorAt("--measure", "it needs a --target; with neither, tune aims at the encounter's brief")});
    TuningGoal goal{*dials, arguments.target, arguments.tolerance};
    Diagnostics warnings;
    if (std::ranges::any_of(*dials, &Dial::isInRulebook))
        goal.others = missionsSharingRulebook(scenario->source(), arguments.file, warnings, makeInkNarrator);
    complain(warnings);
    const Result<Tuning> tuning = conduct(studyOf(arguments, scenario, tuningRuns),
                                          [&](const Study& study) { return tune(*scenario, goal, study); });
    if (!tuning)
        return refuse(arguments, *scenario, tuning.error());
    std::cout << (arguments.json ? toJson(*scenario, *tuning, studyOf(arguments, scenario, tuningRuns))
                                 : toText(findingsOf(*scenario, *tuning)));
    return ExitStatus::Done;
}

ExitStatus checkCommand(const Arguments& arguments)
{
    Diagnostics diagnostics;
    std::vector<Mission> missions;
    for (const std::string& path : arguments.files) {
        const Result<std::vector<std::string>> files = encounterFilesAt(path);
        if (!files)
            diagnostics.push_back(files.error());
        for (const std::string& file : files.value_or(std::vector<std::string>()))
            if (const ScenarioPtr scenario =
                    loadScenario(file, arguments.overrides, diagnostics, makeInkNarrator, arguments.variant))
                missions.push_back({file, scenario});
    }
    for (const Mission& mission : missions) {
        append(diagnostics, checkPlayer(arguments, *mission.scenario));
        attributeTo(diagnostics, mission.name);
    }
    const std::vector<ScenarioPtr> scenarios = collected(missions, &Mission::scenario);
    // A side could be missing only because its file did not open.
    if (!hasErrors(diagnostics))
        append(diagnostics, checkAgents(arguments, scenarios));
    complain(diagnostics);
    if (hasErrors(diagnostics))
        return ExitStatus::BadInput;
    const auto checked = conduct(studyOf(arguments, scenarios, tuningRuns),
                                 [&](const Study& study) { return checkMissions(missions, study); });
    if (!checked)
        return refuse({checked.error()});
    std::cout << (arguments.json ? toJson(*checked, arguments.seed) : toText(findingsOf(*checked)));
    return std::ranges::all_of(*checked, &Assessment::isMet, &Checked::brief) ? ExitStatus::Done
                                                                              : ExitStatus::CheckFailed;
}

} // namespace sandtable::cli
