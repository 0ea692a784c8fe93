#include "app/cli/command_table.h"
#include "app/cli/players.h"
#include "app/cli/studies.h"
#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/variant_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/variant_output.h"
#include "core/story/ink.h"
#include "core/wording/change_text.h"

#include <iostream>

namespace sandtable::cli {
namespace {

struct VariantOptions {
    std::vector<std::string> names;
    std::string keptName;
    std::string keptFile;
};

Version openVersion(const Arguments& arguments, const std::string& name)
{
    Diagnostics found;
    const ScenarioPtr scenario = loadScenario(arguments.file, arguments.overrides, found, makeInkNarrator, name);
    if (scenario) {
        append(found, checkAgents(arguments, std::span(&scenario, 1)));
        append(found, checkPlayer(arguments, *scenario));
    }
    const auto error = std::ranges::find(found, Severity::Error, &Diagnostic::severity);
    if (error == found.end())
        return {name, scenario};
    return {name, nullptr,
            (error->path.empty() || error->path == "--variant" ? "" : error->path + ": ") + error->message};
}

ExitStatus compareVersions(const Arguments& arguments, const std::vector<std::string>& named)
{
    const ScenarioPtr base = openEncounter(arguments);
    if (!base)
        return ExitStatus::BadInput;
    if (variantsOf(base->source()).empty())
        return refuse({errorAt("variants", "the encounter has none; make one with --keep NAME")}, arguments.file);
    std::vector<Version> versions{{{}, base}};
    std::vector<ScenarioPtr> scenarios{base};
    for (const std::string& name : named.empty() ? variantNames(base->source()) : named) {
        if (const Result<std::size_t> known = findVariant(base->source(), name); !known)
            return refuse({known.error()}, arguments.file);
        if (std::ranges::count(versions, name, &Version::name) > 0)
            continue;
        const Version& version = versions.emplace_back(openVersion(arguments, name));
        if (version.scenario)
            scenarios.push_back(version.scenario);
        else if (!named.empty())
            return refuse({errorAt({}, version.whyUnfit)}, arguments.file);
    }
    const Result<VariantStudy> found = conduct(studyOf(arguments, scenarios, defaultRuns),
                                               [&](const Study& study) { return compareVariants(versions, study); });
    if (!found)
        return refuse(arguments, *base, found.error());
    std::cout << (arguments.json ? toJson(*found) : toText(findingsOf(*found)));
    return arguments.csv.empty() || save(arguments.csv, toCsv(*found)) ? ExitStatus::Done : ExitStatus::BadInput;
}

ExitStatus keepVersion(const Arguments& arguments, const VariantOptions& options)
{
    if (options.keptFile.empty() && arguments.overrides.empty())
        return refuse({errorAt("--keep", "say what to keep, with --from FILE or --set")});
    Diagnostics ofTheBase;
    Diagnostics ofTheOther;
    const std::string& otherFile = options.keptFile.empty() ? arguments.file : options.keptFile;
    const ScenarioPtr base = loadScenario(arguments.file, {}, ofTheBase, makeInkNarrator);
    const ScenarioPtr other = loadScenario(otherFile, arguments.overrides, ofTheOther, makeInkNarrator);
    if (!base || !other)
        return refuse(base ? ofTheOther : ofTheBase);
    InputFiles inputs = filesLinkedBy(base->source(), arguments.file);
    if (!isSameFile(otherFile, arguments.file))
        std::ranges::copy(filesOf(other->source(), otherFile), std::back_inserter(inputs));
    if (!checkOutputs(arguments, inputs))
        return ExitStatus::BadInput;

    Encounter kept = base->source();
    Encounter wanted = withoutVariants(other->source());
    if (!isSameFile(otherFile, arguments.file))
        moveLinks(wanted, otherFile, arguments.file);
    if (const Result<void> done = keepVariant(kept, options.keptName, wanted); !done)
        return refuse({errorAt("--keep", done.error().message)}, arguments.file);
    const std::vector<std::string> changes = changesInWords(kept, wanted);
    if (!isSameFile(arguments.file, arguments.output))
        moveLinks(kept, arguments.file, arguments.output);
    if (const Result<void> written =
            writeCopy(arguments.file, arguments.output, writeEncounter(kept), writeEncounter(base->source()));
        !written)
        return refuse({written.error()}, arguments.output);
    if (arguments.json) {
        std::cout << keptVariantJson(options.keptName, arguments.output, changes);
        return ExitStatus::Done;
    }
    std::cout << "The variant " << inQuotes(options.keptName) << " is kept in " << arguments.output
              << (findVariant(base->source(), options.keptName) ? ", in place of the old one" : "") << '\n';
    for (const std::string& change : changes.empty() ? std::vector<std::string>{"It changes nothing"} : changes)
        std::cout << "  " << change << '\n';
    return ExitStatus::Done;
}

} // namespace

void addVariantsCommand(CommandTable& table)
{
    const auto options = std::make_shared<VariantOptions>();
    const auto handle = [options](const Arguments& arguments) {
        return arguments.output.empty() ? compareVersions(arguments, options->names) : keepVersion(arguments, *options);
    };
    CLI::App& command = table.addStudy(
        "variants", "Compare an encounter's variants on the same dice, or keep a new one", handle, defaultRuns);
    command.remove_option(command.get_option("--variant"));
    CLI::Option* names = command.add_option("NAME", options->names, "The variants to play (default: all)");
    table.addMeasure(command);
    CLI::Option* csv = command.add_option("--csv", table.given.csv, "Write a row for each")->type_name("FILE");
    CLI::Option* output =
        command.add_option("-o,--output", table.given.output, "Where --keep writes the encounter; it may be FILE")
            ->type_name("OUT");
    CLI::Option* keep =
        command.add_option("--keep", options->keptName, "Keep --from and any --set as this variant, and play nothing")
            ->type_name("NAME")
            ->needs(output)
            ->excludes(names, csv);
    output->needs(keep);
    command.add_option("--from", options->keptFile, "The encounter to keep, such as one that design wrote")
        ->type_name("OTHER")
        ->needs(keep);
}

} // namespace sandtable::cli
