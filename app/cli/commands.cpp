#include "app/cli/commands.h"

#include "core/io/encounter_file.h"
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

} // namespace sandtable::cli
