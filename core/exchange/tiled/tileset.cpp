#include "core/base/strings.h"
#include "core/exchange/tiled/properties.h"

#include <algorithm>
#include <array>

namespace sandtable::tiled {
namespace {

constexpr std::size_t mostLabels = 8;
constexpr std::size_t mostShapes = 64;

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

void readTile(const Element& element, PropertyReader& reader, TileInfo& tile)
{
    if (tile.className.empty())
        tile.className = element.className();
    if (tile.properties.empty())
        tile.properties = reader.read(element);
    reader.addDefaults(tile.properties, tile.className, "tile", element);
    addLabel(tile, tile.className);
    for (const auto& [name, property] : tile.properties)
        if (property.text == "true" && !tile.properties.contains("glyph"))
            addLabel(tile, name);
    for (const Element& shape : element.child("objectgroup").children("object")) {
        if (tile.shapes.size() == mostShapes)
            element.refuse("it has more collision shapes than the limit of " + std::to_string(mostShapes));
        readShapeInto(shape, tile.shapes.emplace_back());
    }
    const Element image = element.child("image");
    if (!image.exists())
        return;
    tile.picture = element.picture();
    tile.corner = {element.whole("x", 0, farthest, 0), element.whole("y", 0, farthest, 0)};
    tile.size = {element.whole("width", 0, farthest, image.whole("width", 0, farthest, 0)),
                 element.whole("height", 0, farthest, image.whole("height", 0, farthest, 0))};
}

/// Clockwise from the top, with edges and corners by turns. Each is a terrain counted from 1, or 0 for none.
using WangId = std::array<std::size_t, 8>;

// `first` is the number that the list's first terrain has.
WangId terrainsIn(std::string_view list, std::size_t first)
{
    WangId id{};
    // Before Tiled 1.5, a digit for each from the last.
    if (unsigned digits = 0; list.starts_with("0x")) {
        std::from_chars(list.data() + 2, list.data() + list.size(), digits, 16);
        for (std::size_t& terrain : id)
            terrain = std::exchange(digits, digits >> 4U) & 0xFU;
        return id;
    }
    for (std::size_t& terrain : id) {
        const std::string_view entry = list.substr(0, list.find(','));
        list.remove_prefix(std::min(list.size(), entry.size() + 1));
        if (const std::optional<std::size_t> number = parseWhole<std::size_t>(trimmed(entry)))
            terrain = *number + 1 - first;
    }
    return id;
}

// A tile is of the terrain that has more than half of its `places`, the bare ones included.
void labelByTerrain(TileInfo& tile, const WangId& id, std::ptrdiff_t places, const std::vector<Element>& terrains,
                    PropertyReader& reader)
{
    for (const std::size_t terrain : id) {
        if (terrain == 0 || terrain > terrains.size() || std::ranges::count(id, terrain) * 2 <= places)
            continue;
        addLabel(tile, terrains[terrain - 1].name("name"));
        for (const auto& [name, property] : reader.read(terrains[terrain - 1]))
            if (property.text == "true")
                addLabel(tile, name);
        return;
    }
}

void readTerrainSet(const Element& set, PropertyReader& reader, Tileset& tileset)
{
    std::vector<Element> terrains;
    for (const char* tag : {"wangcolor", "wangcornercolor", "wangedgecolor"})
        if (terrains.empty())
            terrains = set.children(tag);
    const std::vector<Element> tiles = set.children("wangtile");
    std::array<bool, 2> usesEdgesAndCorners{};
    for (const Element& tile : tiles)
        for (std::size_t place = 0; const std::size_t terrain : terrainsIn(tile.raw("wangid"), 1))
            usesEdgesAndCorners[place++ % 2] |= terrain != 0;
    for (const Element& tile : tiles)
        labelByTerrain(tileset.tiles[tile.gid("tileid")], terrainsIn(tile.raw("wangid"), 1),
                       4 * std::ranges::count(usesEdgesAndCorners, true), terrains, reader);
}

} // namespace

Tileset readTileset(const Element& element, PropertyReader& properties)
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
    const std::vector<Element> oldTerrains = element.child("terraintypes").children("terrain");
    for (const Element& tile : element.children("tile")) {
        TileInfo& info = tileset.tiles[tile.gid("id")];
        readTile(tile, properties, info);
        labelByTerrain(info, terrainsIn(tile.raw("terrain"), 0), 4, oldTerrains, properties);
    }
    for (const Element& set : element.child("wangsets").children("wangset"))
        readTerrainSet(set, properties, tileset);
    return tileset;
}

} // namespace sandtable::tiled
