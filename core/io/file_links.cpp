#include "core/io/file_links.h"

#include "core/base/strings.h"
#include "core/content/owner.h"
#include "core/io/file_writing.h"
#include "core/io/story_files.h"
#include "core/io/text_file.h"

#include <algorithm>
#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& utf8)
{
    std::error_code error;
    const fs::path path = fs::absolute(nativePath(utf8), error);
    const fs::path folder = fs::weakly_canonical(path.parent_path(), error);
    return error ? path : folder / path.filename();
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

constexpr std::array<LinkField, 5> linkFields{{{"sprite", "a picture that the encounter uses"},
                                               {"art", "a picture that the encounter uses"},
                                               {"story.file", "a story that the encounter uses"},
                                               {"rulebook", "the encounter's rulebook"},
                                               {"map.tiled.file", "the map that the encounter was imported from"}}};

// Empty if the field names no file.
std::string linkIn(const FieldValues& values, std::string_view key)
{
    const auto link = values.find(key);
    const std::string name = link != values.end() ? toText(link->second) : std::string();
    // A picture's name without a dot is that of a built-in one, whatever lies in the folder.
    return (key == "sprite" || key == "art") && name.find('.') == std::string::npos ? std::string() : name;
}

} // namespace

std::string linkTo(const std::string& target, const std::string& from)
{
    const fs::path relative =
        from.empty() ? fs::path() : resolved(target).lexically_relative(resolved(from).parent_path());
    const std::u8string text = (relative.empty() ? resolved(target) : relative).generic_u8string();
    return {text.begin(), text.end()};
}

void moveLinks(Encounter& encounter, const std::string& fromFile, const std::string& toFile)
{
    for (const Owner& owner : allOwners(encounter)) {
        FieldValues& values = settingsOf(encounter, owner).values;
        for (const LinkField& field : linkFields) {
            const std::string name = owner.inRulebook ? std::string() : linkIn(values, field.key);
            const std::string target = pathBeside(fromFile, name);
            if (isFile(target))
                values.find(field.key)->second = linkTo(target, toFile);
        }
    }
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
        for (const auto& [key, role] : linkFields)
            if (const std::string name = linkIn(settingsOf(encounter, owner).values, key);
                isFile(pathBeside(path, name)))
                files.push_back({pathBeside(path, name), std::string(role)});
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
    return tl::make_unexpected(Diagnostic{
        .file = path, .path = {}, .message = "this is " + input->role + ", which would be lost; choose another file"});
}

} // namespace sandtable
