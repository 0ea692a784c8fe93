#include "core/files/encounters/rulebook_file.h"

#include "core/files/text/json.h"
#include "core/model/limits.h"
#include "core/scenario/formula_checks.h"
#include "core/scenario/validation.h"

namespace sandtable {

bool isRulebook(std::string_view text)
{
    return hasFormat(text, rulebookFormat, limits::nesting);
}

std::string rulebookNameOf(const Encounter& encounter)
{
    const auto name = encounter.settings.values.find("rulebook");
    return name != encounter.settings.values.end() ? toText(name->second) : std::string();
}

std::string rulebookPathOf(const Encounter& encounter, const std::string& encounterPath)
{
    const std::string name = rulebookNameOf(encounter);
    return name.empty() ? name : pathBeside(encounterPath, name);
}

void attachRulebook(Encounter& encounter, const std::string& encounterPath, Diagnostics& diagnostics,
                    const TextReader& reader)
{
    encounter.rulebook.reset();
    const std::string path = rulebookPathOf(encounter, encounterPath);
    if (path.empty())
        return;
    const Result<std::string> text = reader ? reader(path) : readOrdinaryFile(path, &diagnostics);
    Diagnostics found;
    if (text)
        encounter.rulebook = readRulebook(*text, found);
    else
        found.push_back(text.error());
    for (Diagnostic& diagnostic : found) {
        diagnostic.file = path;
        if (diagnostic.path.empty())
            diagnostic.path = "rulebook";
    }
    append(diagnostics, found);
}

void attributeToRulebook(Diagnostics& diagnostics, const std::string& path)
{
    constexpr std::string_view prefix = "rulebook.";
    for (Diagnostic& diagnostic : diagnostics) {
        if (path.empty() || !diagnostic.path.starts_with(prefix))
            continue;
        diagnostic.file = path;
        diagnostic.path.erase(0, prefix.size());
    }
}

Diagnostics checkRulebook(std::string_view text, const std::string& path)
{
    Diagnostics found;
    Encounter alone;
    alone.rulebook = readRulebook(text, found);
    if (alone.rulebook) {
        append(found, validateModel(alone));
        append(found, strayStatWarnings(alone));
        if (!hasErrors(found))
            append(found, checkKnownAttacks(alone, Severity::Error));
    }
    attributeToRulebook(found, path);
    attributeTo(found, path);
    return found;
}

} // namespace sandtable
