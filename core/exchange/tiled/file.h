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

/// Of an exported map, in pixels. Every corner of every tile is a whole number.
Tiling exportedTiling(Lattice lattice);

/// The files of an exported map's tilesets.
struct ExportedPictures {
    std::string terrain;
    /// Empty for a flat map.
    std::string heights;
};

/// Terrain, heights, edges, zones and units as a .tmx map. Each tileset is a picture with one row: a tile for each
/// terrain of the legend, or for each level. A character that XML cannot hold becomes a space.
std::string writeTiledMap(const Encounter& encounter, const ExportedPictures& names);
/// The terrain's picture in plain colours, as a PNG.
std::string plainTilesetPicture(const Legend& legend, Lattice lattice);
/// The levels' picture: a number on a clear tile, which is paler the higher it is.
std::string heightsPicture(Lattice lattice);
/// Writes the map, and the PNGs beside it, whose paths it returns. `picture` is the terrain's. It replaces no file that
/// the encounter uses.
Result<ExportedPictures> exportTiledMap(const Encounter& encounter, const std::string& encounterPath,
                                        const std::string& path, std::string_view picture);

/// What `--json` prints of an import or a reload.
std::string toJson(const tiled::Imported& imported, const Diagnostics& problems);
/// And of an export.
std::string exportToJson(const std::string& mapPath, const ExportedPictures& pictures);

} // namespace sandtable
