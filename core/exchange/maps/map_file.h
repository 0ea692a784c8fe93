#pragma once

#include "core/exchange/tiled/export.h"
#include "core/exchange/tiled/import.h"
#include "core/files/encounters/file_links.h"

namespace sandtable {

/// A Tiled map, a level of an LDtk project or a Universal VTT map, as the file's name says. `level` is as
/// `readLdtkLevel` takes it.
Result<tiled::Map> loadMap(const std::string& path, const std::string& level = {});
Result<std::string> readMapBytes(const std::string& path);
/// What the file would give if it held those bytes.
Result<tiled::Map> readMapAt(const std::string& path, std::string_view bytes, const std::string& level = {});
/// The map at that path, and its tilesets, templates and pictures.
InputFiles filesOf(const tiled::Map& map, const std::string& path);
/// The encounter's own files, and those of its linked map if that can be read.
InputFiles filesWithMapOf(const Encounter& encounter, const std::string& path);

/// Whether the file's name ends as that of a map does.
bool isMapName(std::string_view path);
/// The level's name, or the file's own, or its folder's if that is only "map".
std::string titleOfMap(const tiled::Map& map, const std::string& path);

/// Writes the map, and the PNGs beside it, whose paths it returns. `picture` is the terrain's. It replaces no file that
/// the encounter uses.
Result<ExportedPictures> exportTiledMap(const Encounter& encounter, const std::string& encounterPath,
                                        const std::string& path, std::string_view picture);

/// What `--json` prints of an import or a reload.
std::string toJson(const tiled::Imported& imported, const Diagnostics& problems);
/// And of an export.
std::string exportToJson(const std::string& mapPath, const ExportedPictures& pictures);

} // namespace sandtable
