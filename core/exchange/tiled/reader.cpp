#include "core/exchange/tiled/reader.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/tiled/element.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/properties.h"
#include "core/files/text/text_file.h"
#include "core/grid/shapes.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace sandtable::tiled {
namespace {

// What a small file could otherwise ask for without bound.
struct Allowance {
    std::string_view noun;
    std::size_t limit;
    std::size_t used = 0;

    void take(std::size_t amount, const Element& asker)
    {
        used += amount;
        if (used > limit)
            asker.refuse(fmt::format("the map has more than the limit of {} {}", limit, noun));
    }
};

struct Chunk {
    std::size_t layer;
    Region region;
    std::vector<Gid> cells;

    template <typename Visit>
    void forEachTile(Visit visit) const
    {
        auto gid = cells.begin();
        for (int y = region.first.y; y <= region.last.y; ++y)
            for (int x = region.first.x; x <= region.last.x; ++x, ++gid)
                if (withoutFlips(*gid) != 0)
                    visit(Tile{x, y}, *gid);
    }
};

void stretch(std::optional<Region>& bounds, Tile tile)
{
    const Region old = bounds.value_or(Region{tile, tile});
    bounds = {{std::min(old.first.x, tile.x), std::min(old.first.y, tile.y)},
              {std::max(old.last.x, tile.x), std::max(old.last.y, tile.y)}};
}

class MapReader {
public:
    MapReader(const Source& source, const TextReader& readFile)
        : m_root(source)
        , m_readFile(readFile)
    {
    }

    Map read(const std::string& typesFile)
    {
        readHeader();
        readTypes(typesFile);
        noteOwnProperties();
        for (const Element& tileset : m_root.children("tileset"))
            addTileset(tileset);
        std::ranges::sort(m_map.tilesets, {}, &Tileset::firstGid);
        readLayers(m_root, {}, 0);
        if (m_isInfinite)
            fitToContents();
        spreadChunks();
        m_map.enums = m_properties.enums();
        return std::move(m_map);
    }

private:
    void readHeader()
    {
        const std::string_view grid = m_root.raw("orientation");
        if (!m_root.has("orientation") && !m_root.has("tilewidth"))
            m_root.refuse("this is not a Tiled map: it has no orientation and no tile size");
        if (grid != "orthogonal" && grid != "isometric" && grid != "hexagonal")
            m_root.refuse("orientation: "
                          + foundButAllowed(inQuotes(grid),
                                            R"("orthogonal", "isometric" or "hexagonal", since battles are fought on )"
                                            "hexes, or on square tiles in rows and columns"));
        if (grid == "hexagonal")
            readHexLayout();
        m_map.isIsometric = grid == "isometric";
        m_map.tileSize = {m_root.whole("tilewidth", 1, farthest), m_root.whole("tileheight", 1, farthest)};
        m_map.drawsLeftwards = m_root.raw("renderorder").starts_with("left");
        m_map.drawsUpwards = m_root.raw("renderorder").ends_with("up");
        m_isInfinite = m_root.flag("infinite", false);
        constexpr int any = std::numeric_limits<int>::max();
        if (!m_isInfinite)
            setSize(m_root.whole("width", 1, any), m_root.whole("height", 1, any));
    }

    // What is left out is as Tiled takes it.
    void readHexLayout()
    {
        const auto isSecond = [this](const char* key, std::string_view first, std::string_view second) {
            const std::string_view word = m_root.has(key) ? m_root.raw(key) : first;
            if (word != first && word != second)
                m_root.refuse(fmt::format(
                    "{}: {}", key, foundButAllowed(inQuotes(word), fmt::format(R"("{}" or "{}")", first, second))));
            return word == second;
        };
        const bool isEven = isSecond("staggerindex", "odd", "even");
        if (isSecond("staggeraxis", "y", "x"))
            m_map.lattice = Lattice(isEven ? GridKind::HexEvenColumns : GridKind::HexOddColumns);
        else
            m_map.lattice = Lattice(isEven ? GridKind::HexEvenRows : GridKind::HexOddRows);
        m_map.hexSide = m_root.whole("hexsidelength", 0, farthest, 0);
    }

    void setSize(int width, int height)
    {
        if (width > limits::mapSide || height > limits::mapSide)
            m_root.refuse(
                fmt::format("the map is {0} x {1} tiles; the limit is {2} x {2}", width, height, limits::mapSide));
        m_map.width = width;
        m_map.height = height;
    }

    // Null, with a note, if it cannot be had.
    std::unique_ptr<Source> open(const std::string& file, std::string_view kind, const Element& asker)
    {
        m_files.take(1, asker);
        m_map.files.push_back(file);
        const Result<std::string> bytes = m_readFile(file);
        if (!bytes && bytes.error().message == tooLarge(limits::encounterBytes).message)
            asker.refuse(fmt::format("the {} \"{}\": {}", kind, file, bytes.error().message));
        if (!bytes) {
            m_map.notes.push_back(fmt::format("The {} \"{}\": {}", kind, file, bytes.error().message));
            return nullptr;
        }
        m_bytes.take(bytes->size(), asker);
        return std::make_unique<Source>(*bytes, file, kind);
    }

    // The map does not name this file, so a fault in it is only noted.
    void readTypes(const std::string& file)
    {
        try {
            const bool isProject = file.ends_with(".tiled-project");
            std::unique_ptr<Source> source =
                file.empty() ? nullptr : open(file, isProject ? "project" : "objecttypes", m_root);
            const std::string older = source && isProject ? Element(*source).path("objectTypesFile") : "";
            if (source)
                m_properties.learnTypes(std::move(source));
            if (!older.ends_with(".tiled-project") && !older.empty())
                readTypes(older);
        } catch (const Refused& refused) {
            m_map.notes.push_back("The classes and enums of " + toText(refused.diagnostic));
        }
    }

    void noteOwnProperties()
    {
        if (const Properties own = m_properties.read(m_root); !own.empty())
            m_map.notes.push_back("Properties of the map itself: "
                                  + listedNames(collected(own, &Properties::value_type::first)));
    }

    void addTileset(const Element& element)
    {
        Tileset tileset = tilesetIn(element);
        tileset.firstGid = static_cast<Gid>(element.whole("firstgid", 1, static_cast<int>(withoutFlips(~Gid{})), 1));
        m_map.tilesets.push_back(std::move(tileset));
    }

    Tileset tilesetIn(const Element& element)
    {
        m_tilesets.take(1, element);
        const std::string file = element.path("source");
        Tileset tileset;
        if (file.empty())
            tileset = readTileset(element, m_properties);
        else if (const std::unique_ptr<Source> source = open(file, "tileset", element))
            tileset = readTileset(Element(*source), m_properties);
        else
            tileset.isMissing = true;
        tileset.file = file;
        if (const std::string name = file.substr(file.rfind('/') + 1); !file.empty())
            tileset.name = name.substr(0, name.rfind('.'));
        if (std::ranges::count(m_map.tilesets, tileset.name, &Tileset::name) > 0)
            tileset.name += fmt::format(" {}", m_map.tilesets.size() + 1);
        return tileset;
    }

    void readLayers(const Element& parent, const Layer& group, std::size_t depth)
    {
        if (depth > limits::nesting)
            parent.refuse(fmt::format("groups are nested deeper than the limit of {} levels", limits::nesting));
        for (const Element& element : parent.children()) {
            const std::string_view tag = element.tag();
            if (tag != "layer" && tag != "objectgroup" && tag != "imagelayer" && tag != "group")
                continue;
            m_layers.take(1, element);
            Layer layer = layerIn(group, element);
            if (tag == "group") {
                readLayers(element, layer, depth + 1);
                continue;
            }
            if (tag == "layer") {
                readChunks(element);
            } else if (tag == "imagelayer") {
                layer.kind = Layer::Kind::Picture;
                layer.picture = element.picture();
            } else {
                layer.kind = Layer::Kind::Objects;
                for (const Element& object : element.children("object"))
                    layer.objects.push_back(readObject(object));
            }
            m_map.layers.push_back(std::move(layer));
        }
    }

    Layer layerIn(const Layer& group, const Element& element)
    {
        Layer layer;
        layer.name = element.name("name");
        layer.path = group.path.empty() ? layer.name : group.path + '/' + layer.name;
        layer.className = element.className();
        layer.isVisible = group.isVisible && element.flag("visible", true);
        layer.opacity = group.opacity * std::clamp(element.number("opacity", 1), 0.0, 1.0);
        layer.offset = {group.offset.x + element.number("offsetx"), group.offset.y + element.number("offsety")};
        layer.properties = m_properties.read(element);
        m_properties.addDefaults(layer.properties, layer.className, "layer", element);
        if (element.number("parallaxx", 1) != 1 || element.number("parallaxy", 1) != 1)
            m_map.notes.push_back("The parallax of layer " + inQuotes(layer.path));
        layer.properties.insert(group.properties.begin(), group.properties.end());
        countCopy(layer.properties, element);
        return layer;
    }

    void countCopy(const Properties& properties, const Element& asker)
    {
        constexpr std::size_t overhead = 64;
        for (const auto& [name, property] : properties)
            m_bytes.take(overhead * (1 + property.holders.size()) + name.size() + property.text.size(), asker);
    }

    void readChunks(const Element& layer)
    {
        m_tileLayers.take(1, layer);
        const Element data = layer.child("data");
        const std::vector<Element> chunks = data.children("chunk");
        for (const Element& chunk : chunks)
            readChunk(data, chunk, chunk);
        const bool isBlank = trimmed(data.content()).empty() && !data.child("tile").exists();
        if (!data.exists() && !m_isInfinite)
            layer.refuse("it has no data");
        if (chunks.empty() && !(isBlank && m_isInfinite))
            readChunk(data, data, layer);
    }

    void readChunk(const Element& data, const Element& holder, const Element& frame)
    {
        const Tile first{frame.whole("x", -farthest, farthest, 0), frame.whole("y", -farthest, farthest, 0)};
        const int width = frame.whole("width", 1, farthest, m_map.width);
        const int height = frame.whole("height", 1, farthest, m_map.height);
        const Region region{first, first + Tile{width - 1, height - 1}};
        if (!m_isInfinite && frame.tag() == "layer" && (width > m_map.width || height > m_map.height))
            frame.refuse(fmt::format("it is {} x {} tiles, which is larger than the map's {} x {}", width, height,
                                     m_map.width, m_map.height));
        m_cells.take(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), frame);
        m_chunks.push_back({m_map.layers.size(), region, readCells(data, holder, width, height)});
    }

    Object readObject(const Element& element)
    {
        m_objects.take(1, element);
        const std::string file = element.path("template");
        Object object = file.empty() ? Object{} : templateIn(file, element);
        object.hasTemplate = !file.empty();
        readObjectInto(element, object);
        inherit(element, object);
        countCopy(object.properties, element);
        m_bytes.take(object.points.size() * sizeof(Vector), element);
        return object;
    }

    void readObjectInto(const Element& element, Object& object)
    {
        readShapeInto(element, object);
        for (auto& [name, property] : m_properties.read(element))
            if (!property.isDefault || !object.properties.contains(name))
                object.properties.insert_or_assign(name, std::move(property));
    }

    void inherit(const Element& element, Object& object)
    {
        const TileInfo* tile = tileInfoOf(m_map, object.gid);
        for (const auto& entry : tile != nullptr ? tile->properties : Properties())
            if (!entry.second.isDefault || object.className.empty())
                object.properties.insert(entry);
        m_properties.addDefaults(object.properties,
                                 object.className.empty() && tile != nullptr ? tile->className : object.className,
                                 "object", element);
    }

    // A template may use a tileset that the map does not. That gets numbers far above those of any that it does.
    Gid firstGidOf(const Element& named)
    {
        constexpr Gid lowest = 0x0800'0000;
        constexpr Gid each = 0x2'0000;
        if (const auto known = std::ranges::find(m_map.tilesets, named.path("source"), &Tileset::file);
            known != m_map.tilesets.end())
            return known->firstGid;
        Tileset tileset = tilesetIn(named);
        const Gid first = tileset.firstGid = lowest + each * static_cast<Gid>(m_map.tilesets.size());
        m_map.tilesets.insert(std::ranges::upper_bound(m_map.tilesets, first, {}, &Tileset::firstGid),
                              std::move(tileset));
        return first;
    }

    const Object& templateIn(const std::string& file, const Element& asker)
    {
        const auto [entry, isNew] = m_templates.try_emplace(file);
        Object& object = entry->second;
        const std::unique_ptr<Source> source = isNew ? open(file, "template", asker) : nullptr;
        if (!source)
            return object;
        readObjectInto(Element(*source).child("object"), object);
        // A template counts its tile from a first gid of its own.
        const Element own = Element(*source).child("tileset");
        const bool isKnown = object.gid != 0 && !own.path("source").empty();
        object.gid = isKnown ? object.gid - own.gid("firstgid") + firstGidOf(own) : 0;
        return object;
    }

    // Chunks are padded, so the size is that of what was painted, with the objects of a class that are in the padding.
    void fitToContents()
    {
        std::optional<Region> bounds;
        std::optional<Region> padded;
        for (const Chunk& chunk : m_chunks) {
            chunk.forEachTile([&](Tile tile, Gid) { stretch(bounds, tile); });
            stretch(padded, chunk.region.first);
            stretch(padded, chunk.region.last);
        }
        for (const Layer& layer : m_map.layers)
            for (const Object& object : layer.objects)
                if (const Tile tile = standingTile(m_map, layer, object);
                    !object.className.empty() && padded && padded->contains(tile))
                    stretch(bounds, tile);
        if (!bounds)
            m_root.refuse("the map is infinite and has no tiles, so it has no size");
        m_map.origin = bounds->first;
        setSize(bounds->width(), bounds->height());
    }

    void spreadChunks()
    {
        for (Layer& layer : m_map.layers)
            if (layer.kind == Layer::Kind::Tiles)
                layer.cells.resize(m_map.cellCount());
        int outside = 0;
        for (const Chunk& chunk : m_chunks) {
            std::vector<Gid>& cells = m_map.layers[chunk.layer].cells;
            chunk.forEachTile([&](Tile tile, Gid gid) {
                if (m_map.contains(tile - m_map.origin))
                    cells[m_map.indexOf(tile - m_map.origin)] = gid;
                else
                    ++outside;
            });
        }
        if (outside > 0)
            m_map.notes.push_back(fmt::format("Tiles outside the map: {}", outside));
    }

    Element m_root;
    const TextReader& m_readFile;
    Map m_map;
    PropertyReader m_properties;
    bool m_isInfinite = false;
    std::vector<Chunk> m_chunks;
    std::map<std::string, Object> m_templates;
    Allowance m_layers{"layers", 1024};
    Allowance m_tileLayers{"tile layers", 128};
    /// An infinite map's chunks of 16 may jut out on every side.
    static constexpr std::size_t widestChunks = limits::mapSide + 2 * 16;
    Allowance m_cells{"cells in all its layers", 128 * widestChunks* widestChunks};
    Allowance m_objects{"objects", 20'000};
    Allowance m_tilesets{"tilesets", 1024};
    Allowance m_files{"tileset and template files", 1024};
    Allowance m_bytes{"bytes of tilesets, templates and properties", 2 * limits::encounterBytes};
};

} // namespace
} // namespace sandtable::tiled

namespace sandtable {

Result<tiled::Map> readTiledMap(std::string_view bytes, const TextReader& readFile, const std::string& typesFile)
{
    try {
        const tiled::Source source(bytes, {}, "map");
        return tiled::MapReader(source, readFile).read(typesFile);
    } catch (const tiled::Refused& refused) {
        return tl::make_unexpected(refused.diagnostic);
    }
}

} // namespace sandtable
