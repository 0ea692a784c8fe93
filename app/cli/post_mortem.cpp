#include "core/lab/causes/post_mortem.h"

#include "app/cli/command_table.h"
#include "app/cli/studies.h"
#include "core/files/studies/post_mortem_json.h"
#include "core/wording/report_text.h"

#include <iostream>

namespace sandtable::cli {
namespace {

ExitStatus postMortemCommand(const Arguments& arguments, const ScenarioPtr& scenario)
{
    const Result<std::string> output = conduct(studyOf(arguments, scenario), [&](const Study& study) {
        return postMortemOf(scenario, study).map([&](const PostMortem& found) {
            const Findings findings = withFirstBattles(findingsOf(found), found, study);
            return arguments.json ? toJson(found, findings) : titleOf(*scenario) + "\n\n" + toText(findings);
        });
    });
    if (!output)
        return refuse(arguments, *scenario, output.error());
    std::cout << *output;
    return ExitStatus::Done;
}

} // namespace

void addPostMortemCommand(CommandTable& table)
{
    table.addMeasure(table.addStudy("post-mortem", "Say why the party loses, by counts and by trials of each suspect",
                                    opened<postMortemCommand>, defaultRuns));
}

} // namespace sandtable::cli
