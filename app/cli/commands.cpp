#include "app/cli/commands.h"

#include "core/io/encounter_file.h"
#include "core/io/rulebook_file.h"
#include "core/story/ink.h"

#include <iostream>

namespace sandtable::cli {

void complain(const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics)
        std::cerr << toText(diagnostic) << '\n';
}

ScenarioPtr openEncounter(const Arguments& arguments)
{
    Diagnostics diagnostics;
    ScenarioPtr scenario = loadScenario(arguments.file, arguments.overrides, diagnostics, makeInkNarrator);
    complain(diagnostics);
    return scenario;
}

ExitStatus refuseFormula(const Arguments& arguments, const Scenario& scenario, Diagnostic fault, std::uint64_t run)
{
    fault.message += " (in run " + std::to_string(run) + ")";
    Diagnostics errors{std::move(fault)};
    attributeToRulebook(errors, rulebookPathOf(scenario.source(), arguments.file));
    attributeTo(errors, arguments.file);
    complain(errors);
    return ExitStatus::BadInput;
}

} // namespace sandtable::cli
