#include "core/files/encounters/file_links.h"

#include "core/base/strings.h"
#include "core/editing/variant_edits.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/owner.h"

#include <algorithm>
#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& utf8)
{
    const fs::path path = nativePath(utf8);
    return resolvedPath(path.parent_path()) / path.filename();
}

bool isFile(const std::string& path)
{
    std::error_code error;
    return fs::is_regular_file(nativePath(path), error);
}

struct LinkField {
    std::string_view key;
    std::string_view role;
};

constexpr std::array<LinkField, 6> linkingFields{{{"sprite", "a picture that the encounter uses"},
                                                  {"art", "a picture that the encounter uses"},
                                                  {"story.file", "a story that the encounter uses"},
                                                  {"rulebook", "the encounter's rulebook"},
                                                  {"sheet.file", "the sheet that unit types were imported from"},
                                                  {"map.tiled.file", "the map that the encounter was imported from"}}};

// The path of the file that the field names, if there is one.
std::optional<std::string> linkedFile(const FieldValues& values, std::string_view key, const std::string& from)
{
    const auto link = values.find(key);
    if (link == values.end())
        return std::nullopt;
    const std::string name = toText(link->second);
    // A picture's name without a dot is that of a built-in one, whatever lies in the folder.
    if ((key == "sprite" || key == "art") && name.find('.') == std::string::npos)
        return std::nullopt;
    const std::string path = pathBeside(from, name);
    return isFile(path) ? std::optional(path) : std::nullopt;
}

} // namespace

std::string linkTo(const std::string& target, const std::string& from)
{
    const fs::path relative = from.empty() ? fs::path() : wayTo(resolved(target), resolved(from).parent_path());
    return utf8Of(relative.empty() ? resolved(target) : relative);
}

void moveLinks(Encounter& encounter, const std::string& fromFile, const std::string& toFile)
{
    editWithVariants(encounter, [&](Encounter& moved) {
        for (const Owner& owner : allOwners(moved)) {
            if (owner.inRulebook)
                continue;
            FieldValues& values = settingsOf(moved, owner).values;
            for (const LinkField& field : linkingFields)
                if (const std::optional<std::string> target = linkedFile(values, field.key, fromFile))
                    values.find(field.key)->second = linkTo(*target, toFile);
        }
    });
}

bool isSameFile(const std::string& one, const std::string& other)
{
    std::error_code error;
    return !one.empty() && !other.empty()
        && (resolved(one) == resolved(other) || fs::equivalent(resolved(one), resolved(other), error));
}

InputFiles filesLinkedBy(const Encounter& encounter, const std::string& path)
{
    InputFiles files;
    for (const Owner& owner : allOwners(encounter))
        for (const auto& [key, role] : linkingFields)
            if (const std::optional<std::string> file = linkedFile(settingsOf(encounter, owner).values, key, path))
                files.push_back({*file, std::string(role)});
    for (const auto& [name, story] : readStories(encounter, path))
        for (const auto& [included, text] : story ? story->files : StorySource().files)
            files.push_back(
                {pathBeside(story->folder + story->main, included), "a part of the story " + excerpt(name)});
    return files;
}

InputFiles filesOf(const Encounter& encounter, const std::string& path)
{
    InputFiles files = filesLinkedBy(encounter, path);
    files.insert(files.begin(), {path, "the encounter's own file"});
    return files;
}

Result<void> checkOutput(const std::string& path, std::span<const InputFile> inputs)
{
    // A terminal can be both read and written.
    std::error_code error;
    const bool isDevice = fs::is_other(fs::status(nativePath(path), error));
    const auto input = std::ranges::find_if(inputs, [&](const InputFile& file) { return isSameFile(path, file.path); });
    if (isDevice || input == inputs.end())
        return checkWritable(path);
    return failureIn(path, "this is " + input->role + ", which would be lost; choose another file");
}

} // namespace sandtable
