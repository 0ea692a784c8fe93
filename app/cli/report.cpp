#include "app/cli/command_table.h"
#include "app/cli/studies.h"
#include "core/files/studies/html_report.h"
#include "core/lab/findings/study_findings.h"

#include <iostream>

namespace sandtable::cli {
namespace {

struct EarlierOptions {
    std::string file;
    std::vector<std::string> overrides;
};

ScenarioPtr openEarlier(Arguments arguments, const EarlierOptions& earlier)
{
    arguments.file = earlier.file.empty() ? arguments.file : earlier.file;
    arguments.overrides = earlier.overrides;
    arguments.variant.clear();
    return openEncounter(arguments);
}

Result<Report> reportWithStudies(ReportOrder order, const std::vector<Dial>& dials, const Study& study)
{
    const Scenario& scenario = *order.scenario;
    return measureDifficulty(scenario, study)
        .and_then([&](const std::vector<SkillLevel>& levels) {
            order.studies.push_back({"Difficulty", findingsOf(scenario, levels, study.measure)});
            return dials.empty() ? Sweep{} : runSweep(scenario, dials, study);
        })
        .and_then([&](const Sweep& sweep) {
            if (!dials.empty())
                order.studies.push_back({"Sweep", findingsOf(scenario, sweep, FieldNames::Words)});
            return reportOn(order, study);
        });
}

ExitStatus reportCommand(const Arguments& arguments, const EarlierOptions& earlier)
{
    ReportOrder order{openEncounter(arguments)};
    if (!order.scenario)
        return ExitStatus::BadInput;
    std::vector<ScenarioPtr> played{order.scenario};
    if (!earlier.file.empty() || !earlier.overrides.empty()) {
        order.before = played.emplace_back(openEarlier(arguments, earlier));
        if (!order.before)
            return ExitStatus::BadInput;
    }
    const std::optional<std::vector<Dial>> dials = dialsOf(arguments, *order.scenario);
    if (!dials)
        return ExitStatus::BadInput;
    const Result<Report> report = conduct(studyOf(arguments, played, 2 * defaultRuns),
                                          [&](const Study& study) { return reportWithStudies(order, *dials, study); });
    if (!report)
        return refuse(arguments, *order.scenario, report.error());
    if (!save(arguments.output, htmlReport(*report)))
        return ExitStatus::BadInput;
    std::cout << (arguments.json ? toJson(*report) : "Wrote " + arguments.output + '\n');
    return ExitStatus::Done;
}

} // namespace

void addReportCommand(CommandTable& table)
{
    const auto earlier = std::make_shared<EarlierOptions>();
    CLI::App& report = table.addStudy(
        "report", "Write the map, charts and tables as one HTML page",
        [earlier](const Arguments& arguments) { return reportCommand(arguments, *earlier); }, 2000);
    report.add_option("-o,--output", table.given.output, "The page to write")->type_name("OUT.html")->required();
    table.addVary(report, "PATH=FROM:TO:STEP", "Add a sweep");
    table.addMeasure(report);
    report.add_option("--before", earlier->file, "Give before and after, with that encounter as before")
        ->type_name("OTHER");
    report
        .add_option("--set-before", earlier->overrides,
                    "Override a field of the earlier encounter alone, which without --before is FILE as it is saved")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
}

} // namespace sandtable::cli
