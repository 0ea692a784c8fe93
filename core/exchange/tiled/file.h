#pragma once

#include "core/exchange/tiled/import.h"
#include "core/files/encounters/file_links.h"
#include "core/files/encounters/story_files.h"

namespace sandtable {

/// Reads a map from the bytes of a .tmx or a .tmj file. `readFile` is asked for external tilesets and templates, by
/// paths counted from the map's folder. One that it cannot give is noted in the map; one that is corrupt is an error.
Result<tiled::Map> readTiledMap(std::string_view bytes, const TextReader& readFile);
/// The same from the disk.
Result<tiled::Map> loadTiledMap(const std::string& path);
/// The map at that path, and its tilesets, templates and pictures.
InputFiles filesOf(const tiled::Map& map, const std::string& path);

/// Whether the file's name ends in .tmx or .tmj.
bool isTiledMapName(std::string_view path);
/// The file's own name, or its folder's if that is only "map".
std::string titleOfTiledMap(const std::string& path);

/// The side of a tile in an exported map, in pixels.
inline constexpr int exportedTilePixels = 16;

/// Terrain, zones and units as a .tmx map. Its tileset is a picture with a tile for each terrain of the legend, in one
/// row. A character that XML cannot hold becomes a space.
std::string writeTiledMap(const Encounter& encounter, const std::string& pictureName);
/// Such a picture in plain colours, as a PNG.
std::string plainTilesetPicture(const Legend& legend);
/// Writes the map, and the PNG beside it, whose path it returns. It replaces no file that the encounter uses.
Result<std::string> exportTiledMap(const Encounter& encounter, const std::string& encounterPath,
                                   const std::string& path, std::string_view picture);

/// What `--json` prints of an import or a reload.
std::string toJson(const tiled::Imported& imported, const Diagnostics& problems);
/// And of an export.
std::string exportToJson(const std::string& mapPath, const std::string& picturePath);

} // namespace sandtable
