#include "core/base/strings.h"
#include "core/exchange/tiled/element.h"

#include <algorithm>

namespace sandtable::tiled {
namespace {

constexpr std::size_t mostLabels = 8;

std::optional<Vector> anchorCalled(std::string_view alignment)
{
    if (alignment.empty() || alignment == "unspecified")
        return std::nullopt;
    Vector anchor{0.5, 0.5};
    if (alignment.ends_with("left") || alignment.ends_with("right"))
        anchor.x = alignment.ends_with("left") ? 0 : 1;
    if (alignment.starts_with("top") || alignment.starts_with("bottom"))
        anchor.y = alignment.starts_with("top") ? 0 : 1;
    return anchor;
}

void addLabel(TileInfo& tile, const std::string& label)
{
    if (!label.empty() && tile.labels.size() < mostLabels && std::ranges::count(tile.labels, label) == 0)
        tile.labels.push_back(label);
}

void readTile(const Element& element, TileInfo& tile)
{
    if (tile.className.empty())
        tile.className = element.className();
    if (tile.properties.empty())
        tile.properties = element.properties();
    addLabel(tile, tile.className);
    for (const auto& [name, value] : tile.properties)
        if (value == "true" && !tile.properties.contains("glyph"))
            addLabel(tile, name);
    const Element image = element.child("image");
    if (!image.exists())
        return;
    tile.picture = element.picture();
    tile.corner = {element.whole("x", 0, farthest, 0), element.whole("y", 0, farthest, 0)};
    tile.size = {element.whole("width", 0, farthest, image.whole("width", 0, farthest, 0)),
                 element.whole("height", 0, farthest, image.whole("height", 0, farthest, 0))};
}

// The terrain, counted from 1, that has more than half of a tile's corners and edges; 0 for none.
std::size_t mainTerrainIn(std::string_view wangId)
{
    constexpr std::size_t cornersAndEdges = 8;
    std::vector<std::size_t> terrains;
    for (std::size_t place = 0; place < cornersAndEdges && !wangId.empty(); ++place) {
        const std::string_view entry = wangId.substr(0, wangId.find(','));
        wangId.remove_prefix(std::min(wangId.size(), entry.size() + 1));
        if (const std::size_t terrain = parseWhole<std::size_t>(entry).value_or(0); terrain != 0)
            terrains.push_back(terrain);
    }
    for (const std::size_t terrain : terrains)
        if (std::ranges::count(terrains, terrain) * 2 > std::ssize(terrains))
            return terrain;
    return 0;
}

void readTerrainSet(const Element& set, Tileset& tileset)
{
    const std::vector<Element> colors = set.children("wangcolor");
    for (const Element& tile : set.children("wangtile"))
        if (const std::size_t terrain = mainTerrainIn(tile.raw("wangid")); terrain != 0 && terrain <= colors.size())
            addLabel(tileset.tiles[tile.gid("tileid")], colors[terrain - 1].name("name"));
}

} // namespace

Tileset readTileset(const Element& element)
{
    Tileset tileset;
    tileset.name = element.name("name");
    tileset.tileSize = {element.whole("tilewidth", 0, farthest, 0), element.whole("tileheight", 0, farthest, 0)};
    tileset.spacing = element.whole("spacing", 0, farthest, 0);
    tileset.margin = element.whole("margin", 0, farthest, 0);
    tileset.offset = {element.child("tileoffset").number("x"), element.child("tileoffset").number("y")};
    tileset.picture = element.picture();
    tileset.anchor = anchorCalled(element.raw("objectalignment"));
    tileset.scalesToGrid = element.raw("tilerendersize") == "grid";
    for (const Element& tile : element.children("tile"))
        readTile(tile, tileset.tiles[tile.gid("id")]);
    for (const Element& set : element.child("wangsets").children("wangset"))
        readTerrainSet(set, tileset);
    return tileset;
}

} // namespace sandtable::tiled
