#include "core/exchange/maps/map_file.h"

#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/exchange/maps/other_editors.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/model/board.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

std::string_view lastPartOf(std::string_view path)
{
    return path.substr(path.find_last_of("/\\") + 1);
}

std::optional<tiled::Format> formatOfName(std::string_view path)
{
    using enum tiled::Format;
    const std::string name = asciiLower(path);
    for (const auto& [suffix, format] : {std::pair{".tmx", Tiled},
                                         {".tmj", Tiled},
                                         {".ldtk", Ldtk},
                                         {".ldtkl", Ldtk},
                                         {".dd2vtt", UniversalVtt},
                                         {".df2vtt", UniversalVtt},
                                         {".uvtt", UniversalVtt}})
        if (name.ends_with(suffix))
            return format;
    return std::nullopt;
}

// A map does not name its project, which is in its folder or one above. Before Tiled had projects, there was one file.
std::string typesFileFor(const std::string& mapPath)
{
    namespace fs = std::filesystem;
    std::string older;
    std::string way;
    for (fs::path folder = nativePath(linkTo(mapPath, {})).parent_path(); folder.has_relative_path();
         folder = folder.parent_path(), way += "../") {
        std::set<std::string> projects;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const std::string name = utf8Of(entry->path().filename());
            if (name.ends_with(".tiled-project"))
                projects.insert(name);
            else if (older.empty() && (name == "objecttypes.xml" || name == "objecttypes.json"))
                older = way + name;
        }
        if (!projects.empty())
            return way + *projects.begin();
    }
    return older;
}

Result<tiled::Map> readTiledMapAt(const std::string& path, std::string_view bytes)
{
    Diagnostics doubts;
    Result<tiled::Map> map = readTiledMap(
        bytes, [&](const std::string& file) { return readOrdinaryFile(pathBeside(path, file), &doubts); },
        typesFileFor(path));
    if (!map)
        return map;
    if (const std::optional<Diagnostic> doubt = decodeText(bytes).value_or(DecodedText()).doubt)
        doubts.insert(doubts.begin(), *doubt)->file = path;
    for (const Diagnostic& doubt : doubts)
        map->notes.push_back(fmt::format("{}: {}", lastPartOf(doubt.file), doubt.message));
    return map;
}

} // namespace

Result<std::string> readMapBytes(const std::string& path)
{
    // In the order of the Format enumerators.
    constexpr std::array limitsOfFormats{limits::encounterBytes, mostLdtkBytes, mostUniversalVttBytes};
    Result<std::string> bytes =
        readOrdinaryBytes(path, limitsOfFormats[indexOf(formatOfName(path).value_or(tiled::Format::Tiled))]);
    if (!bytes)
        bytes.error().file = path;
    return bytes;
}

Result<tiled::Map> readMapAt(const std::string& path, std::string_view bytes, const std::string& level)
{
    Result<tiled::Map> map;
    if (formatOfName(path) == tiled::Format::Ldtk)
        map = readLdtkLevel(bytes, level, [&](const std::string& file) {
            return readOrdinaryBytes(pathBeside(path, file), mostLdtkBytes);
        });
    else if (!level.empty())
        map = failure(fmt::format("there is no level {}, since only an LDtk project has levels", inQuotes(level)));
    else
        map = formatOfName(path) == tiled::Format::UniversalVtt ? readUniversalVtt(bytes) : readTiledMapAt(path, bytes);
    if (!map)
        map.error().file = map.error().file.empty() ? path : pathBeside(path, map.error().file);
    return map;
}

Result<tiled::Map> loadMap(const std::string& path, const std::string& level)
{
    return readMapBytes(path).and_then([&](const std::string& bytes) { return readMapAt(path, bytes, level); });
}

InputFiles filesOf(const tiled::Map& map, const std::string& path)
{
    InputFiles files{{path, "the map itself"}};
    const auto add = [&](const std::string& name) {
        if (!name.empty())
            files.push_back({pathBeside(path, name), "a file that the map uses"});
    };
    std::ranges::for_each(map.files, add);
    for (const tiled::Tileset& tileset : map.tilesets) {
        add(tileset.picture.file);
        for (const auto& [id, tile] : tileset.tiles)
            add(tile.picture.file);
    }
    for (const tiled::Layer& layer : map.layers)
        add(layer.picture.file);
    return files;
}

InputFiles filesWithMapOf(const Encounter& encounter, const std::string& path)
{
    InputFiles files = filesOf(encounter, path);
    const tiled::Link link = tiled::linkOf(encounter);
    const std::string linked = pathBeside(path, link.file);
    if (const Result<tiled::Map> map = loadMap(linked, link.level))
        std::ranges::copy(filesOf(*map, linked), std::back_inserter(files));
    return files;
}

bool isMapName(std::string_view path)
{
    return formatOfName(path).has_value();
}

std::string titleOfMap(const tiled::Map& map, const std::string& path)
{
    if (!map.level.empty())
        return excerpt(nameToShow(std::string(lastPartOf(map.level))));
    const std::string absolute = linkTo(path, {});
    const std::string_view file = lastPartOf(absolute);
    const std::string_view stem = file.substr(0, file.rfind('.'));
    const std::string_view folder = std::string_view(absolute).substr(0, absolute.size() - file.size() - 1);
    return excerpt(asciiLower(stem) == "map" ? lastPartOf(folder) : stem);
}

Result<ExportedPictures> exportTiledMap(const Encounter& encounter, const std::string& encounterPath,
                                        const std::string& path, std::string_view picture)
{
    constexpr std::string_view suffix = ".tmx";
    if (!asciiLower(path).ends_with(suffix))
        return failureIn(path, "maps are exported as XML, so the name must end in .tmx");
    const std::string stem = path.substr(0, path.size() - suffix.size());
    const ExportedPictures paths{stem + "-terrain.png", encounter.map.heights.empty() ? "" : stem + "-heights.png"};
    const ExportedPictures names{std::string(lastPartOf(paths.terrain)), std::string(lastPartOf(paths.heights))};
    std::vector<FileContents> files{{path, writeTiledMap(encounter, names)}, {paths.terrain, std::string(picture)}};
    if (!paths.heights.empty())
        files.push_back({paths.heights, heightsPicture(latticeOf(encounter))});
    const InputFiles inputs = filesWithMapOf(encounter, encounterPath);
    for (const FileContents& file : files)
        if (const Result<void> allowed = checkOutput(file.path, inputs); !allowed)
            return tl::make_unexpected(allowed.error());
    return writeFiles(files).map([&] { return ExportedPictures(paths); });
}

} // namespace sandtable
