#include "core/exchange/tiled/tile_numbers.h"

#include "core/base/strings.h"
#include "core/exchange/tiled/relief_import.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::tiled {

std::vector<NumberedTile> numberedTilesIn(const Map& map)
{
    std::map<Gid, int> uses;
    for (const Layer& layer : map.layers)
        for (const Gid gid : layer.cells)
            // A map with more than a mapping could hold is not going to be mapped tile by tile.
            if (withoutFlips(gid) != 0 && (uses.size() < 4 * mostChoices || uses.contains(withoutFlips(gid))))
                ++uses[withoutFlips(gid)];
    std::vector<NumberedTile> tiles;
    for (const auto& [gid, count] : uses)
        if (const Tileset* tileset = tilesetOf(map, gid))
            tiles.push_back({gid, fmt::format("{}#{}", tileset->name, gid - tileset->firstGid), count,
                             labelsOf(map, gid).empty() && !statedLevelOf(map, gid)});
    return tiles;
}

std::optional<Gid> gidCalled(const Map& map, std::string_view name)
{
    const std::size_t mark = name.rfind('#');
    if (mark == std::string_view::npos)
        return std::nullopt;
    const auto tileset = std::ranges::find(map.tilesets, name.substr(0, mark), &Tileset::name);
    const std::optional<Gid> id = parseWhole<Gid>(name.substr(mark + 1));
    if (tileset == map.tilesets.end() || !id || *id != withoutFlips(*id)
        || tilesetOf(map, tileset->firstGid + *id) != &*tileset)
        return std::nullopt;
    return tileset->firstGid + *id;
}

Counts tileNamesIn(const Map& map)
{
    Counts names = tileClassesIn(map);
    for (const NumberedTile& tile : numberedTilesIn(map))
        names.emplace(tile.name, tile.count);
    return names;
}

} // namespace sandtable::tiled
