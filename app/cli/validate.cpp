#include "app/cli/commands.h"
#include "core/base/strings.h"
#include "core/files/battles/json_output.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/campaigns/campaign_opening.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/story/ink.h"

#include <algorithm>
#include <iostream>

namespace sandtable::cli {
namespace {

// With each of its encounters, as the party plays it.
Diagnostics checkProject(const std::string& file)
{
    Diagnostics found;
    StoryShelf shelf(makeInkNarrator);
    if (const std::optional<ProjectCampaign> project = loadCampaign(file, found))
        append(found, openCampaign(*project, shelf).problems());
    return found;
}

Diagnostics check(const std::string& file, const Arguments& arguments)
{
    Diagnostics found;
    const Result<std::string> text = readOrdinaryFile(file, &found);
    const bool isAsWritten = arguments.overrides.empty() && arguments.variant.empty();
    const std::string option = arguments.overrides.empty() ? "--variant" : "--set";
    if (text && isCampaign(*text) && isAsWritten)
        return checkProject(file);
    if (text && isCampaign(*text))
        return {{Severity::Error, file, option, 0, 0, "it applies to encounters, and this is a project file"}};
    if (text && isRulebook(*text)) {
        append(found,
               isAsWritten ? checkRulebook(*text, file)
                           : Diagnostics{errorAt(option, "it applies to encounters, and this is a rulebook")});
        attributeTo(found, file);
        return found;
    }
    found.clear();
    loadScenario(file, arguments.overrides, found, makeInkNarrator, arguments.variant);
    // A known attack that does not hold leaves an encounter playable, but this command is the proof of the model.
    for (Diagnostic& diagnostic : found)
        if (diagnostic.path.starts_with("knownAttacks.") && !diagnostic.message.starts_with("unknown key"))
            diagnostic.severity = Severity::Error;
    return found;
}

} // namespace

ExitStatus validateCommand(const Arguments& arguments)
{
    Diagnostics all;
    for (const std::string& file : arguments.files) {
        const Diagnostics found = check(file, arguments);
        complain(found);
        append(all, found);
        if (arguments.json)
            continue;
        const auto errors = std::ranges::count(found, Severity::Error, &Diagnostic::severity);
        const auto warnings = std::ssize(found) - errors;
        std::cout << file << ": " << (errors == 0 ? "valid" : counted(errors, "error"))
                  << (warnings == 0 ? "" : ", " + counted(warnings, "warning")) << '\n';
    }
    if (arguments.json)
        std::cout << toJson(all);
    return hasErrors(all) ? ExitStatus::BadInput : ExitStatus::Done;
}

} // namespace sandtable::cli
