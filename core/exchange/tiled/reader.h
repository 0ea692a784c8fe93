#pragma once

#include "core/exchange/tiled/map.h"
#include "core/files/encounters/story_files.h"

namespace sandtable {

/// Reads a map from the bytes of a .tmx or a .tmj file. `readFile` is asked for external tilesets and templates, by
/// paths counted from the map's folder. One that it cannot give is noted in the map; one that is corrupt is an error.
/// `typesFile` is the project that the map belongs to, or a file of object types.
Result<tiled::Map> readTiledMap(std::string_view bytes, const TextReader& readFile, const std::string& typesFile = {});

} // namespace sandtable
