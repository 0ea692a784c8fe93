#pragma once

#include "core/exchange/tiled/mapping.h"

// A mapping can name one tile as TILESET#ID, with the id that Tiled shows, for maps whose tiles have no classes.
namespace sandtable::tiled {

struct NumberedTile {
    Gid gid = 0;
    std::string name;
    /// The cells that it is on.
    int count = 0;
    /// It has no class, label or height, so a mapping has nothing else to call it by.
    bool isNameless = false;
};

/// Those that the tile layers use, by gid.
std::vector<NumberedTile> numberedTilesIn(const Map& map);
/// Empty unless the name is of that form, and of one of the map's tilesets.
std::optional<Gid> gidCalled(const Map& map, std::string_view name);
/// The classes, and the numbered tiles: all that a mapping's `tiles` can name.
Counts tileNamesIn(const Map& map);

} // namespace sandtable::tiled
