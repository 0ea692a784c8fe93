#include "app/cli/command_table.h"
#include "app/cli/studies.h"
#include "core/files/studies/balance_output.h"
#include "core/files/studies/html_report.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/lab/findings/study_findings.h"
#include "core/model/limits.h"

#include <iostream>

namespace sandtable::cli {
namespace {

ExitStatus reportCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const std::optional<std::vector<Dial>> dials = dialsOf(arguments, *scenario);
    if (!dials)
        return ExitStatus::BadInput;
    Findings further;
    const Result<Tally> tally = conduct(studyOf(arguments, scenario, 2 * defaultRuns), [&](const Study& study) {
        study.expect(1);
        return measureDifficulty(*scenario, study)
            .and_then([&](const std::vector<SkillLevel>& levels) {
                further = findingsOf(*scenario, levels);
                return dials->empty() ? Sweep{} : runSweep(*scenario, *dials, study);
            })
            .and_then([&](const Sweep& sweep) {
                if (!sweep.dials.empty())
                    std::ranges::move(findingsOf(*scenario, sweep), std::back_inserter(further));
                return measure(*scenario, study, Depth::Details);
            });
    });
    if (!tally)
        return refuse(arguments, *scenario, tally.error());
    const ScenarioPtr played = arguments.player ? scenario->playedBy(*arguments.player) : scenario;
    if (!save(arguments.output, htmlReport(*played, *tally, arguments.seed, further)))
        return ExitStatus::BadInput;
    std::cout << (arguments.json ? toJson(*scenario, *tally, arguments.seed) : "Wrote " + arguments.output + '\n');
    return ExitStatus::Done;
}

} // namespace

void addReportCommand(CommandTable& table)
{
    CLI::App& report =
        table.addStudy("report", "Write the map, charts and tables as one HTML page", opened<reportCommand>, 2000);
    report.add_option("-o,--output", table.given.output, "The page to write")->type_name("OUT.html")->required();
    table.addVary(report, "PATH=FROM:TO:STEP", "Add a sweep");
}

} // namespace sandtable::cli
