#include "core/exchange/maps/ldtk_level.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/tiled/guess.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace sandtable::tiled {
namespace {

constexpr int mostPixels = 1'000'000;
// Each tileset, and the values of each IntGrid layer, get this many numbers.
constexpr int tilesInASet = 0x10'0000;

std::string nameAt(const JsonPlace& place)
{
    return std::string(wholeLettersOf(place.text("").substr(0, longestName)));
}

Vector pairAt(const JsonPlace& place)
{
    const std::vector<JsonPlace> both = place.items();
    if (both.size() != 2)
        place.refuseValue("[x, y]");
    return {both[0].number(), both[1].number()};
}

std::optional<JsonPlace> definitionOf(const JsonPlace& list, const JsonPlace& uid)
{
    constexpr std::size_t mostDefinitions = 1024;
    if (list.json().size() > mostDefinitions)
        list.refuseValue(fmt::format("a list of up to {}", mostDefinitions));
    for (const JsonPlace& definition : uid.exists() ? list.items() : std::vector<JsonPlace>())
        if (definition["uid"].json() == uid.json())
            return definition;
    return std::nullopt;
}

class LevelReader {
public:
    LevelReader(const JsonPlace& definitions, Map& map)
        : m_definitions(definitions)
        , m_map(map)
    {
    }

    void read(const JsonPlace& level)
    {
        constexpr std::size_t mostLayers = 100;
        const std::vector<JsonPlace> layers = level["layerInstances"].items();
        if (layers.empty() || layers.size() > mostLayers)
            level["layerInstances"].refuseValue(fmt::format("a list of 1 to {} layers", mostLayers));
        readSize(level, layers);
        addBackground(level);
        // LDtk lists the top one first.
        for (const JsonPlace& layer : std::views::reverse(layers))
            addLayer(layer);
        if (const std::vector<JsonPlace> fields = level["fieldInstances"].items(); !fields.empty())
            m_map.notes.push_back(
                "Fields of the level itself: "
                + listedNames(collected(fields, [](const JsonPlace& field) { return nameAt(field["__identifier"]); })));
    }

private:
    static int gridOf(const JsonPlace& layer) { return layer["__gridSize"].whole(1, mostPixels); }

    // Layers may have grids of different sizes. The game's is that of its IntGrid, and of several the lowest.
    void readSize(const JsonPlace& level, const std::vector<JsonPlace>& layers)
    {
        int grid = gridOf(layers.back());
        for (const JsonPlace& layer : layers)
            if (layer["__type"].text() == "IntGrid")
                grid = gridOf(layer);
        m_map.tileSize = {grid, grid};
        m_map.width = (level["pxWid"].whole(1, mostPixels) + grid - 1) / grid;
        m_map.height = (level["pxHei"].whole(1, mostPixels) + grid - 1) / grid;
        if (m_map.width > limits::mapSide || m_map.height > limits::mapSide)
            level.refuse(fmt::format("the level is {0} x {1} tiles; the limit is {2} x {2}", m_map.width, m_map.height,
                                     limits::mapSide));
    }

    void addBackground(const JsonPlace& level)
    {
        const JsonPlace placing = level["__bgPos"];
        const std::vector<JsonPlace> crop = placing["cropRect"].items();
        if (!level["bgRelPath"].exists() || crop.size() != 4)
            return;
        const auto pixels = [&](std::size_t index) {
            return static_cast<int>(std::clamp(crop[index].number(), 0.0, 1.0 * mostPixels));
        };
        const Vector scale = pairAt(placing["scale"]);
        Layer& layer = m_map.layers.emplace_back();
        layer.kind = Layer::Kind::Picture;
        layer.name = layer.path = "Background";
        layer.picture.file = level["bgRelPath"].text();
        // A crop takes as much off each side.
        layer.offset = pairAt(placing["topLeftPx"]) - Vector{pixels(0) * scale.x, pixels(1) * scale.y};
        layer.pictureSize = {(pixels(2) + 2 * pixels(0)) * scale.x, (pixels(3) + 2 * pixels(1)) * scale.y};
    }

    Tileset& addTileset(const std::string& name)
    {
        Tileset& tileset = m_map.tilesets.emplace_back();
        tileset.name = std::ranges::count(m_map.tilesets, name, &Tileset::name) > 0
            ? fmt::format("{} {}", name, m_map.tilesets.size())
            : name;
        tileset.firstGid = static_cast<Gid>(1 + (m_map.tilesets.size() - 1) * tilesInASet);
        return tileset;
    }

    Gid firstGidOfArt(const JsonPlace& uid)
    {
        const auto [known, isNew] = m_firstGids.try_emplace(uid.whole(0, std::numeric_limits<int>::max()));
        const std::optional<JsonPlace> defined = isNew ? definitionOf(m_definitions["tilesets"], uid) : std::nullopt;
        if (!isNew)
            return known->second;
        if (!defined)
            uid.refuseValue("the uid of one of the project's tilesets");
        Tileset& tileset = addTileset(nameAt((*defined)["identifier"]));
        const int size = (*defined)["tileGridSize"].whole(1, mostPixels);
        tileset.tileSize = {size, size};
        tileset.spacing = (*defined)["spacing"].whole(0, mostPixels, 0);
        tileset.margin = (*defined)["padding"].whole(0, mostPixels, 0);
        tileset.picture.file = (*defined)["relPath"].text("");
        for (const JsonPlace& tag : (*defined)["enumTags"].items())
            for (const JsonPlace& id : tag["tileIds"].items())
                if (std::vector<std::string>& labels =
                        tileset.tiles[static_cast<Gid>(id.whole(0, tilesInASet - 1))].labels;
                    labels.size() < 8)
                    labels.push_back(nameAt(tag["enumValueId"]));
        return known->second = tileset.firstGid;
    }

    void addLayer(const JsonPlace& source)
    {
        const std::string kind = source["__type"].text();
        Layer layer;
        layer.name = layer.path = nameAt(source["__identifier"]);
        layer.isVisible = source["visible"].flag(true);
        layer.opacity = std::clamp(source["__opacity"].number(1), 0.0, 1.0);
        layer.offset = {source["__pxTotalOffsetX"].number(0), source["__pxTotalOffsetY"].number(0)};
        layer.kind = kind == "Entities" ? Layer::Kind::Objects
                                        : (kind == "AutoLayer" ? Layer::Kind::Picture : Layer::Kind::Tiles);
        layer.cells.resize(layer.kind == Layer::Kind::Tiles ? m_map.cellCount() : 0);
        layer.stamps.emplace();
        for (const JsonPlace& tile : source[kind == "Tiles" ? "gridTiles" : "autoLayerTiles"].items())
            addStamp(source, tile, kind == "Tiles", layer);
        if (kind == "IntGrid")
            readValues(source, layer);
        for (const JsonPlace& entity :
             kind == "Entities" ? source["entityInstances"].items() : std::vector<JsonPlace>())
            layer.objects.push_back(objectOf(entity, gridOf(source)));
        m_map.layers.push_back(std::move(layer));
    }

    void addStamp(const JsonPlace& source, const JsonPlace& tile, bool fillsCell, Layer& layer)
    {
        const int flips = tile["f"].whole(0, 3, 0);
        const Gid gid =
            firstGidOfArt(source["__tilesetDefUid"]) + static_cast<Gid>(tile["t"].whole(0, tilesInASet - 1));
        const Stamp& stamp = layer.stamps.value().emplace_back(
            Stamp{pairAt(tile["px"]), gid | (flips % 2 == 1 ? flippedAcross : 0) | (flips >= 2 ? flippedDown : 0),
                  std::clamp(tile["a"].number(1), 0.0, 1.0)});
        // Those whose centres it covers. Of a stack, a tile with a tag counts before one without.
        const double grid = m_map.tileSize.x;
        const auto cellAt = [&](double pixels) {
            return static_cast<int>(std::clamp(std::ceil(pixels / grid - 0.5), 0.0, 1.0 * limits::mapSide));
        };
        const double size = std::min(1.0 * gridOf(source), 8 * grid);
        for (int y = cellAt(stamp.at.y); fillsCell && y < std::min(m_map.height, cellAt(stamp.at.y + size)); ++y)
            for (int x = cellAt(stamp.at.x); x < std::min(m_map.width, cellAt(stamp.at.x + size)); ++x)
                if (Gid& cell = layer.cells[m_map.indexOf({x, y})];
                    labelsOf(m_map, cell).empty() || !labelsOf(m_map, gid).empty())
                    cell = gid;
    }

    void readValues(const JsonPlace& source, Layer& layer)
    {
        Tileset& values = addTileset(layer.name);
        if (const std::optional<JsonPlace> defined = definitionOf(m_definitions["layers"], source["layerDefUid"]))
            for (const JsonPlace& value : (*defined)["intGridValues"].items())
                if (const std::string name = nameAt(value["identifier"]); !name.empty())
                    values.tiles[static_cast<Gid>(value["value"].whole(0, tilesInASet - 1))].labels = {name};
        const auto columns = static_cast<std::size_t>(source["__cWid"].whole(1, mostPixels));
        const auto rows = static_cast<std::size_t>(source["__cHei"].whole(1, mostPixels));
        const JsonPlace list = source["intGridCsv"];
        if (!list.json().is_array() || list.json().size() != columns * rows)
            list.refuse(fmt::format("found {} values; allowed: one for each of {} x {} cells", list.json().size(),
                                    columns, rows));
        const auto own = [&, grid = gridOf(source)](int tile) {
            return static_cast<std::size_t>((tile + 0.5) * m_map.tileSize.x / grid);
        };
        for (int y = 0; y < m_map.height && own(y) < rows; ++y) {
            for (int x = 0; x < m_map.width && own(x) < columns; ++x) {
                const std::optional<std::int64_t> value = wholeOf(list.json()[own(y) * columns + own(x)]);
                if (!value || *value < 0 || *value >= tilesInASet)
                    list.items()[own(y) * columns + own(x)].refuseValue("a whole number from 0 to a million");
                layer.cells[m_map.indexOf({x, y})] = *value > 0 ? values.firstGid + static_cast<Gid>(*value) : 0;
            }
        }
    }

    // `grid` is that of the entity's layer.
    std::optional<Property> propertyOf(const JsonPlace& field, int grid) const
    {
        const JsonPlace value = field["__value"];
        const std::string kind = field["__type"].text("");
        const auto textOf = [&](const JsonPlace& one) {
            const auto tileOf = [&](const char* key) {
                return static_cast<int>((one[key].whole(-mostPixels, mostPixels) + 0.5) * std::min(grid, 1000)
                                        / m_map.tileSize.x);
            };
            if (one.json().is_object())
                return one["cx"].exists() ? toText(Value(Tile{tileOf("cx"), tileOf("cy")}))
                                          : std::string("(a reference)");
            return one.json().is_string() ? one.text()
                                          : (one.json().is_primitive() ? dumped(one.json()) : std::string());
        };
        if (!value.exists() || (value.json().is_array() && value.json().empty()))
            return std::nullopt;
        if (!value.json().is_array() && kind != "Point")
            return Property{textOf(value), kind == "FilePath" ? "file" : "string"};
        const std::string list =
            fmt::format("{}", fmt::join(collected(kind == "Point" ? std::vector{value} : value.items(), textOf), ", "));
        return Property{kind.ends_with("Point") || kind.ends_with("Point>") ? '[' + list + ']' : list};
    }

    Object objectOf(const JsonPlace& entity, int grid)
    {
        constexpr std::size_t mostEntities = 20'000;
        constexpr std::size_t mostFields = 256;
        const std::vector<JsonPlace> fields = entity["fieldInstances"].items();
        if (++m_entities > mostEntities || fields.size() > mostFields)
            entity.refuse(
                fmt::format("the limit is {} entities in a level, with {} fields each", mostEntities, mostFields));
        Object object;
        object.id = nameAt(entity["iid"]);
        object.className = nameAt(entity["__identifier"]);
        object.size = {entity["width"].number(grid), entity["height"].number(grid)};
        const Vector pivot = entity["__pivot"].exists() ? pairAt(entity["__pivot"]) : Vector();
        object.at = pairAt(entity["px"]) - Vector{pivot.x * object.size.x, pivot.y * object.size.y};
        if (entity["__grid"].exists())
            object.foot = (pairAt(entity["__grid"]) + Vector{0.5, 0.5}) * grid;
        for (const JsonPlace& field : fields) {
            const std::string name = nameAt(field["__identifier"]);
            std::optional<Property> property = propertyOf(field, grid);
            // An Enemy says in a field which enemy it is.
            const bool namesType = asciiLower(name).ends_with("type") || asciiLower(name) == "kind";
            if (property && namesType && name != "unitType" && object.name.empty() && namesNoType(object.className))
                object.name = wholeLettersOf(property->text.substr(0, longestName));
            else if (property)
                object.properties.emplace(name, std::move(*property));
        }
        return object;
    }

    const JsonPlace& m_definitions;
    Map& m_map;
    /// By a tileset's uid.
    std::map<int, Gid> m_firstGids;
    std::size_t m_entities = 0;
};

} // namespace

void readLdtkLayers(const JsonPlace& definitions, const JsonPlace& level, Map& map)
{
    LevelReader(definitions, map).read(level);
}

} // namespace sandtable::tiled
