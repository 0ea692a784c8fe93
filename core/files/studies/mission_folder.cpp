#include "core/files/studies/mission_folder.h"

#include "core/base/strings.h"
#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/encounters/schema.h"
#include "core/files/studies/part_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

bool looksLikeAnEncounter(const fs::path& path)
{
    const Result<std::string> text = readTextFile(utf8Of(path), limits::encounterBytes);
    return text && namesFormat(*text, encounterFormat) && !onlyHoldsAnEncounter(*text);
}

} // namespace

bool namesFormat(const std::string& text, std::string_view format)
{
    return text.find('"' + std::string(format) + '"') != std::string::npos;
}

bool onlyHoldsAnEncounter(const std::string& text)
{
    return namesFormat(text, replayFormat) || namesFormat(text, partFormat) || isSchema(text);
}

Result<std::vector<std::string>> encounterFilesAt(const std::string& path)
{
    std::error_code error;
    if (!fs::is_directory(nativePath(path), error))
        return std::vector{path};
    std::vector<std::string> files;
    for (fs::recursive_directory_iterator entry(nativePath(path), fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        std::error_code unreadable;
        if (utf8Of(entry->path().filename()).starts_with('.'))
            entry.disable_recursion_pending();
        else if (asciiLower(utf8Of(entry->path().extension())) == ".json" && entry->is_regular_file(unreadable)
                 && looksLikeAnEncounter(entry->path()))
            files.push_back(utf8Of(entry->path()));
    }
    if (error || files.empty())
        return failureIn(path, error ? error.message() : "the folder holds no encounters");
    std::ranges::sort(files);
    return files;
}

std::vector<Mission> missionsSharingRulebook(const Encounter& encounter, const std::string& path,
                                             Diagnostics& diagnostics, const NarratorMaker& makeNarrator)
{
    const std::string rulebook = rulebookPathOf(encounter, path);
    const fs::path folder = nativePath(path).has_parent_path() ? nativePath(path).parent_path() : fs::path(".");
    std::vector<Mission> missions;
    for (const std::string& file : rulebook.empty()
             ? std::vector<std::string>()
             : encounterFilesAt(utf8Of(folder)).value_or(std::vector<std::string>())) {
        Diagnostics found;
        const std::optional<Encounter> other =
            readEncounter(readTextFile(file, limits::encounterBytes).value_or(""), found);
        if (isSameFile(file, path) || (other && !isSameFile(rulebookPathOf(*other, file), rulebook)))
            continue;
        if (const ScenarioPtr scenario = loadScenario(file, {}, found, makeNarrator))
            missions.push_back({utf8Of(nativePath(file).lexically_relative(folder)), scenario});
        else
            diagnostics.push_back({Severity::Warning, file, {}, 0, 0, "it has errors, so its odds are left out"});
    }
    return missions;
}

} // namespace sandtable
