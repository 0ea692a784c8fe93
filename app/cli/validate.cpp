#include "app/cli/commands.h"
#include "core/base/strings.h"
#include "core/io/encounter_file.h"
#include "core/io/json_output.h"
#include "core/story/ink.h"

#include <algorithm>
#include <iostream>

namespace sandtable::cli {

ExitStatus validateCommand(const Arguments& arguments)
{
    Diagnostics all;
    for (const std::string& file : arguments.files) {
        Diagnostics found;
        loadScenario(file, arguments.overrides, found, makeInkNarrator);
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
