#include "app/cli/commands.h"

#include "app/cli/players.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/file_writing.h"
#include "core/story/ink.h"

#include <iostream>

namespace sandtable::cli {

void complain(const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics)
        std::cerr << toText(diagnostic) << '\n';
}

bool checkOutputs(const Arguments& arguments, InputFiles inputs)
{
    inputs.push_back({arguments.script, "the script"});
    for (const std::string* output : {&arguments.output, &arguments.csv, &arguments.record}) {
        if (const Result<void> checked = output->empty() ? Result<void>() : checkOutput(*output, inputs); !checked) {
            complain({checked.error()});
            return false;
        }
        inputs.push_back({*output, "also the command's other output"});
    }
    return true;
}

ScenarioPtr openEncounter(const Arguments& arguments)
{
    Diagnostics diagnostics;
    ScenarioPtr scenario =
        loadScenario(arguments.file, arguments.overrides, diagnostics, makeInkNarrator, arguments.variant);
    if (scenario) {
        append(diagnostics, checkAgents(arguments, std::span(&scenario, 1)));
        append(diagnostics, checkPlayer(arguments, *scenario));
    }
    attributeTo(diagnostics, arguments.file);
    complain(diagnostics);
    if (!scenario || hasErrors(diagnostics))
        return nullptr;
    if (arguments.output.empty() && arguments.csv.empty() && arguments.record.empty())
        return scenario;
    InputFiles inputs = filesOf(scenario->source(), arguments.file);
    // What an override has taken the place of is still the encounter's.
    if (!arguments.overrides.empty() || !arguments.variant.empty())
        if (const auto written = readEncounter(readOrdinaryFile(arguments.file).value_or(""), diagnostics))
            std::ranges::copy(filesLinkedBy(*written, arguments.file), std::back_inserter(inputs));
    return checkOutputs(arguments, inputs) ? scenario : nullptr;
}

Result<void> writeCopy(const std::string& source, const std::string& output, const std::string& text,
                       const std::string& unchanged)
{
    if (isSameFile(source, output) && text == unchanged)
        return {};
    const bool losesComments = hasComments(readOrdinaryFile(source).value_or(""));
    return writeTextFile(output, text).map([&] {
        if (losesComments)
            complain({{Severity::Warning, output, {}, 0, 0, "the comments of " + source + " are not kept"}});
    });
}

ExitStatus refuseBattle(const Arguments& arguments, const Scenario& scenario, Diagnostic fault, std::uint64_t run)
{
    fault.message += " (in run " + std::to_string(run) + ")";
    return refuse(arguments, scenario, fault);
}

ExitStatus refuse(const Arguments& arguments, const Scenario& scenario, const Diagnostic& error)
{
    Diagnostics errors{error};
    attributeToRulebook(errors, rulebookPathOf(scenario.source(), arguments.file));
    return refuse(errors, arguments.file);
}

ExitStatus refuse(Diagnostics diagnostics, const std::string& file)
{
    attributeTo(diagnostics, file);
    complain(diagnostics);
    return ExitStatus::BadInput;
}

} // namespace sandtable::cli
