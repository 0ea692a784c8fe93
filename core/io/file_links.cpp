#include "core/io/file_links.h"

#include "core/content/owner.h"
#include "core/io/story_files.h"

#include <filesystem>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& utf8)
{
    std::error_code error;
    const fs::path path = fs::absolute(std::u8string(utf8.begin(), utf8.end()), error);
    const fs::path folder = fs::weakly_canonical(path.parent_path(), error);
    return error ? path : folder / path.filename();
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
        for (const std::string_view key : {"sprite", "art", "story.file", "rulebook", "map.tiled.file"}) {
            const auto link = values.find(key);
            if (owner.inRulebook || link == values.end())
                continue;
            const std::string name = toText(link->second);
            // A picture's name without a dot is that of a built-in one, whatever lies in the folder.
            if ((key == "sprite" || key == "art") && name.find('.') == std::string::npos)
                continue;
            const std::string target = pathBeside(fromFile, name);
            if (std::error_code error; fs::is_regular_file(resolved(target), error))
                link->second = linkTo(target, toFile);
        }
    }
}

bool isSameFile(const std::string& one, const std::string& other)
{
    std::error_code error;
    return fs::equivalent(resolved(one), resolved(other), error);
}

} // namespace sandtable
