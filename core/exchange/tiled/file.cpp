#include "core/exchange/tiled/file.h"

#include "core/base/strings.h"
#include "core/files/text/file_writing.h"
#include "core/files/text/text_file.h"
#include "core/model/board.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string_view lastPartOf(std::string_view path)
{
    return path.substr(path.find_last_of("/\\") + 1);
}

} // namespace

Result<tiled::Map> loadTiledMap(const std::string& path)
{
    Diagnostics doubts;
    const Result<std::string> text = readOrdinaryFile(path, &doubts);
    if (!text) {
        Diagnostic error = text.error();
        error.file = path;
        return tl::make_unexpected(error);
    }
    Result<tiled::Map> map =
        readTiledMap(*text, [&](const std::string& file) { return readOrdinaryFile(pathBeside(path, file), &doubts); });
    for (const Diagnostic& doubt : map ? doubts : Diagnostics())
        map->notes.push_back(fmt::format("{}: {}", lastPartOf(doubt.file), doubt.message));
    if (!map)
        map.error().file = map.error().file.empty() ? path : pathBeside(path, map.error().file);
    return map;
}

InputFiles filesOf(const tiled::Map& map, const std::string& path)
{
    InputFiles files{{path, "the Tiled map itself"}};
    const auto add = [&](const std::string& name) {
        if (!name.empty())
            files.push_back({pathBeside(path, name), "a file that the Tiled map uses"});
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

bool isTiledMapName(std::string_view path)
{
    return asciiLower(path).ends_with(".tmx") || asciiLower(path).ends_with(".tmj");
}

std::string titleOfTiledMap(const std::string& path)
{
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
    InputFiles inputs = filesOf(encounter, encounterPath);
    const std::string linked = pathBeside(encounterPath, tiled::linkOf(encounter).file);
    if (const Result<tiled::Map> map = loadTiledMap(linked))
        std::ranges::copy(filesOf(*map, linked), std::back_inserter(inputs));
    for (const FileContents& file : files)
        if (const Result<void> allowed = checkOutput(file.path, inputs); !allowed)
            return tl::make_unexpected(allowed.error());
    return writeFiles(files).map([&] { return ExportedPictures(paths); });
}

} // namespace sandtable
