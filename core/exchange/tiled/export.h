#pragma once

#include "core/grid/tiling.h"
#include "core/model/encounter.h"

// An encounter as a new Tiled map.
namespace sandtable {

/// Of an exported map, in pixels. Every corner of every tile is a whole number.
Tiling exportedTiling(Lattice lattice);

/// The files of an exported map's tilesets.
struct ExportedPictures {
    std::string terrain;
    /// Empty for a flat map.
    std::string heights;
};

/// Terrain, heights, edges, zones and units as a .tmx map. Each tileset is a picture with one row: a tile for each
/// terrain of the legend, or for each level.
std::string writeTiledMap(const Encounter& encounter, const ExportedPictures& names);
/// The terrain's picture in plain colours, as a PNG.
std::string plainTilesetPicture(const Legend& legend, Lattice lattice);
/// The levels' picture: a number on a clear tile, which is paler the higher it is.
std::string heightsPicture(Lattice lattice);

/// XML has no way to write most control characters, even as references, so each becomes a space.
std::string fitForXml(std::string text);

} // namespace sandtable
