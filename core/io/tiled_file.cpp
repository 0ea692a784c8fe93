#include "core/io/tiled_file.h"

#include "core/base/strings.h"
#include "core/io/file_links.h"
#include "core/io/text_file.h"

namespace sandtable {
namespace {

std::string_view lastPartOf(std::string_view path)
{
    return path.substr(path.find_last_of("/\\") + 1);
}

tl::unexpected<Diagnostic> failureIn(const std::string& file, std::string message)
{
    Diagnostic error = errorAt({}, std::move(message));
    error.file = file;
    return tl::make_unexpected(error);
}

} // namespace

Result<tiled::Map> loadTiledMap(const std::string& path)
{
    const Result<std::string> text = readOrdinaryFile(path);
    if (!text) {
        Diagnostic error = text.error();
        error.file = path;
        return tl::make_unexpected(error);
    }
    Result<tiled::Map> map =
        readTiledMap(*text, [&](const std::string& file) { return readOrdinaryFile(pathBeside(path, file)); });
    if (!map)
        map.error().file = map.error().file.empty() ? path : pathBeside(path, map.error().file);
    return map;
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

Result<std::string> exportTiledMap(const Encounter& encounter, const std::string& encounterPath,
                                   const std::string& path, std::string_view picture)
{
    constexpr std::string_view suffix = ".tmx";
    if (!asciiLower(path).ends_with(suffix))
        return failureIn(path, "maps are exported as XML, so the name must end in .tmx");
    if (const std::string linked = tiled::linkOf(encounter).file;
        !linked.empty() && isSameFile(pathBeside(encounterPath, linked), path))
        return failureIn(path,
                         "this is the map that the encounter was imported from, and its art would be lost; "
                         "choose another name");
    const std::string picturePath = path.substr(0, path.size() - suffix.size()) + "-terrain.png";
    return writeTextFile(path, writeTiledMap(encounter, std::string(lastPartOf(picturePath))))
        .and_then([&] { return writeTextFile(picturePath, picture); })
        .map([&] { return std::string(picturePath); });
}

} // namespace sandtable
