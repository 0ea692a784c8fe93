#include "core/exchange/tiled/map.h"

#include "core/base/lists.h"
#include "core/base/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::tiled {

Lattice latticeFrom(Lattice ofCells, Tile origin)
{
    if (!ofCells.isHex())
        return ofCells;
    if (ofCells.shiftsColumns())
        return Lattice(ofCells.isShifted(origin) ? GridKind::HexEvenColumns : GridKind::HexOddColumns);
    return Lattice(ofCells.isShifted(origin) ? GridKind::HexEvenRows : GridKind::HexOddRows);
}

Tiling tilingOf(const Map& map)
{
    if (!map.lattice.isHex())
        return {map.lattice, {1.0 * map.tileSize.x, 1.0 * map.tileSize.y}, 0};
    // Tiled rounds each slope down to whole pixels, and an odd size would otherwise drift by a pixel a cell.
    const auto lengthOf = [](int pixels, int side) {
        return std::max(2.0, side + 2 * std::trunc((pixels - side) / 2.0));
    };
    return {map.lattice,
            {lengthOf(map.tileSize.x, map.lattice.shiftsColumns() ? map.hexSide : 0),
             lengthOf(map.tileSize.y, map.lattice.shiftsRows() ? map.hexSide : 0)},
            1.0 * map.hexSide};
}

const Tileset* tilesetOf(const Map& map, Gid gid)
{
    const auto after = std::ranges::upper_bound(map.tilesets, withoutFlips(gid), {}, &Tileset::firstGid);
    return after == map.tilesets.begin() ? nullptr : &*std::prev(after);
}

const TileInfo* tileInfoOf(const Map& map, Gid gid)
{
    const Tileset* tileset = tilesetOf(map, gid);
    if (tileset == nullptr)
        return nullptr;
    const auto found = tileset->tiles.find(withoutFlips(gid) - tileset->firstGid);
    return found != tileset->tiles.end() ? &found->second : nullptr;
}

std::span<const std::string> labelsOf(const Map& map, Gid gid)
{
    const TileInfo* info = tileInfoOf(map, gid);
    return info != nullptr ? info->labels : std::span<const std::string>();
}

bool hasShapes(const Map& map, Gid gid)
{
    const TileInfo* info = tileInfoOf(map, gid);
    return info != nullptr && !info->shapes.empty();
}

std::string classOf(const Map& map, const Layer& layer, const Object& object)
{
    if (object.shape == Shape::Text)
        return std::string(textObjects);
    if (!object.className.empty())
        return object.className;
    if (const TileInfo* tile = tileInfoOf(map, object.gid); tile != nullptr && !tile->className.empty())
        return tile->className;
    return object.name.empty() ? layer.name : withoutNumber(object.name);
}

std::string textIn(const Properties& properties, std::string_view name)
{
    const auto found = properties.find(name);
    return found != properties.end() ? found->second.text : std::string();
}

std::string listedNames(std::vector<std::string> names)
{
    constexpr std::size_t mostListed = 20;
    const bool areMore = names.size() > mostListed;
    names.resize(std::min(names.size(), mostListed));
    return fmt::format("{}{}", fmt::join(collected(names, excerpt), ", "), areMore ? ", and more" : "");
}

std::string withoutNumber(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789 _-#");
    return std::string(last == std::string_view::npos ? name : name.substr(0, last + 1));
}

} // namespace sandtable::tiled
