#include "core/base/lists.h"
#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/exchange/maps/ldtk_level.h"
#include "core/exchange/maps/other_editors.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct ListedLevel {
    /// With its world's, if the project has several.
    std::string name;
    std::string ownName;
    JsonPlace place;
};

Json ldtkJsonOf(std::string_view bytes)
{
    if (bytes.size() > mostLdtkBytes)
        throw JsonPlace::Refusal(tooLarge(mostLdtkBytes));
    return orRefusal(parseJson(orRefusal(decodeText(bytes)).text, limits::nesting));
}

std::vector<ListedLevel> levelsIn(const JsonPlace& project)
{
    constexpr std::size_t mostLevels = 10'000;
    std::vector<JsonPlace> worlds = project["worlds"].items();
    const bool hasSeveral = worlds.size() > 1;
    worlds.push_back(project);
    std::vector<ListedLevel> levels;
    for (const JsonPlace& world : worlds) {
        const std::string prefix = hasSeveral && world["identifier"].exists() ? world["identifier"].text() + '/' : "";
        for (const JsonPlace& level : world["levels"].items()) {
            if (levels.size() == mostLevels)
                level.refuse(fmt::format("the project has more than the limit of {} levels", mostLevels));
            levels.push_back({prefix + level["identifier"].text(), level["identifier"].text(), level});
        }
    }
    if (levels.empty() || !project["defs"].exists())
        project.refuse(project["layerInstances"].exists()
                           ? "this is one level's file; import its project, and choose the level"
                           : "this is not an LDtk project with a level in it");
    return levels;
}

// LDtk writes an underscore for each space that is typed.
std::string levelSpelling(std::string_view name)
{
    std::string folded = caseFolded(trimmed(name));
    std::ranges::replace(folded, ' ', '_');
    return folded;
}

const ListedLevel& levelCalled(const std::vector<ListedLevel>& levels, const std::string& name)
{
    if (const auto exact = std::ranges::find(levels, name, &ListedLevel::name); exact != levels.end() || name.empty())
        return name.empty() ? levels.front() : *exact;
    // A link that names a world still holds once that is the only one.
    const bool hasWorlds = levels.front().name != levels.front().ownName;
    const std::string wanted = levelSpelling(hasWorlds ? name : name.substr(name.find('/') + 1));
    std::vector<const ListedLevel*> alike;
    for (const ListedLevel& level : levels)
        if (levelSpelling(level.name) == wanted || levelSpelling(level.ownName) == wanted)
            alike.push_back(&level);
    if (alike.size() == 1)
        return *alike.front();
    throw JsonPlace::Refusal(errorAt({},
                                     alike.empty()
                                         ? fmt::format("there is no level {}; the project has {}", inQuotes(name),
                                                       tiled::listedNames(collected(levels, &ListedLevel::name)))
                                         : fmt::format("several worlds have a level {}; name one of {}", inQuotes(name),
                                                       tiled::listedNames(collected(alike, &ListedLevel::name)))));
}

void readSeparateLevel(const JsonPlace& project, const std::string& file, const TextReader& readFile, tiled::Map& map)
{
    map.files.push_back(file);
    Result<bool> read = readingJson([&] {
        const Json level = ldtkJsonOf(orRefusal(readFile(file)));
        tiled::readLdtkLayers(project["defs"], JsonPlace(level), map);
        return true;
    });
    if (!read && !read.error().path.starts_with("defs"))
        read.error().file = file;
    orRefusal(read);
}

} // namespace

Result<tiled::Map> readLdtkLevel(std::string_view bytes, const std::string& level, const TextReader& readFile)
{
    return readingJson([&] {
        const Json root = ldtkJsonOf(bytes);
        const JsonPlace project(root);
        const std::vector<ListedLevel> levels = levelsIn(project);
        const ListedLevel& chosen = levelCalled(levels, level);
        tiled::Map map;
        map.format = tiled::Format::Ldtk;
        map.levels = collected(levels, &ListedLevel::name);
        map.level = chosen.name;
        if (std::string file = chosen.place["externalRelPath"].text("");
            !file.empty() && !chosen.place["layerInstances"].exists())
            readSeparateLevel(project, file, readFile, map);
        else
            tiled::readLdtkLayers(project["defs"], chosen.place, map);
        std::vector<std::string> others = map.levels;
        std::erase(others, map.level);
        if (!others.empty())
            map.notes.push_back(
                fmt::format("The levels other than {}: {}", inQuotes(map.level), tiled::listedNames(others)));
        return map;
    });
}

} // namespace sandtable
