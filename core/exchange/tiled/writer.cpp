#include "core/base/lists.h"
#include "core/exchange/tiled/edge_lines.h"
#include "core/exchange/tiled/export.h"
#include "core/model/board.h"
#include "core/model/owner.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <functional>
#include <sstream>

namespace sandtable {
namespace {

using Node = pugi::xml_node;
using Attributes = std::vector<std::pair<const char*, std::string>>;

Node add(Node parent, const char* tag, const Attributes& attributes)
{
    Node node = parent.append_child(tag);
    for (const auto& [key, value] : attributes)
        node.append_attribute(key).set_value(fitForXml(value).c_str());
    return node;
}

std::string pixels(double length)
{
    return fmt::format("{:.0f}", length);
}

void addProperties(Node owner, const FieldValues& values)
{
    const Node list = owner.append_child("properties");
    for (const auto& [key, value] : values) {
        const char* type = std::holds_alternative<bool>(value) ? "bool" : "string";
        if (std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value))
            type = std::holds_alternative<double>(value) ? "float" : "int";
        add(list, "property", {{"name", key}, {"type", type}, {"value", toText(value)}});
    }
}

class MapWriter {
public:
    explicit MapWriter(const Encounter& encounter)
        : m_encounter(encounter)
    {
    }

    std::string write(const ExportedPictures& names)
    {
        Node declaration = m_document.append_child(pugi::node_declaration);
        declaration.append_attribute("version").set_value("1.0");
        declaration.append_attribute("encoding").set_value("UTF-8");
        m_map = add(m_document.root(), "map",
                    {{"version", "1.8"},
                     {"orientation", m_tiling.lattice().isHex() ? "hexagonal" : "orthogonal"},
                     {"renderorder", "right-down"},
                     {"width", std::to_string(m_encounter.map.width())},
                     {"height", std::to_string(m_encounter.map.height())},
                     {"tilewidth", pixels(m_tiling.box().x)},
                     {"tileheight", pixels(m_tiling.box().y)},
                     {"infinite", "0"}});
        if (m_tiling.lattice().isHex())
            addHexLayout();
        addTerrainTileset(names.terrain);
        if (!m_encounter.map.heights.empty())
            addHeightsTileset(names.heights);
        addTerrain("ground", [](char) { return floorGlyph; });
        addTerrain("terrain", [](char glyph) { return glyph == floorGlyph || glyph == wallGlyph ? '\0' : glyph; });
        addTerrain("walls", [](char glyph) { return glyph == wallGlyph ? glyph : '\0'; });
        if (!m_encounter.map.heights.empty())
            addHeights();
        addEdges();
        addZones();
        addUnits();
        m_map.append_attribute("nextlayerid").set_value(m_layers + 1);
        m_map.append_attribute("nextobjectid").set_value(m_objects + 1);
        std::ostringstream text;
        m_document.save(text, " ", pugi::format_default, pugi::encoding_utf8);
        return text.str();
    }

private:
    void addHexLayout()
    {
        const Lattice lattice = m_tiling.lattice();
        const PlaneVector side = m_tiling.pitch() * 2 - m_tiling.box();
        m_map.append_attribute("hexsidelength").set_value(pixels(lattice.shiftsColumns() ? side.x : side.y).c_str());
        m_map.append_attribute("staggeraxis").set_value(lattice.shiftsColumns() ? "x" : "y");
        m_map.append_attribute("staggerindex").set_value(lattice.isShifted({}) ? "even" : "odd");
    }

    Node addTileset(const char* name, int firstGid, int count, const std::string& pictureName)
    {
        const PlaneVector box = m_tiling.box();
        const Node tileset = add(m_map, "tileset",
                                 {{"firstgid", std::to_string(firstGid)},
                                  {"name", name},
                                  {"tilewidth", pixels(box.x)},
                                  {"tileheight", pixels(box.y)},
                                  {"tilecount", std::to_string(count)},
                                  {"columns", std::to_string(count)}});
        add(tileset, "image", {{"source", pictureName}, {"width", pixels(count * box.x)}, {"height", pixels(box.y)}});
        return tileset;
    }

    int terrainCount() const { return static_cast<int>(m_legend.all().size()); }

    void addTerrainTileset(const std::string& pictureName)
    {
        const Node tileset = addTileset("terrain", 1, terrainCount(), pictureName);
        int id = 0;
        for (const Terrain& terrain : m_legend.all()) {
            const Node tile = add(tileset, "tile", {{"id", std::to_string(id++)}, {"type", terrain.name}});
            for (const Owner& own : entriesIn(m_encounter, Catalog::Terrain))
                if (own.name == terrain.name)
                    addProperties(tile, settingsOf(m_encounter, own).values);
        }
    }

    void addHeightsTileset(const std::string& pictureName)
    {
        const Node tileset = addTileset("heights", terrainCount() + 1, highestLevel + 1, pictureName);
        for (std::int64_t level = 0; level <= highestLevel; ++level)
            addProperties(add(tileset, "tile", {{"id", std::to_string(level)}}), {{"height", level}});
    }

    // `shown` gives the glyph that the layer has where the map has another, or a null for none.
    void addTerrain(const char* name, char (*shown)(char))
    {
        addTiles(name, [&](Tile tile) {
            const Terrain* terrain = m_legend.find(shown(m_encounter.map.glyphAt(tile)));
            return terrain != nullptr ? static_cast<int>(terrain - m_legend.all().data()) + 1 : 0;
        });
    }

    void addHeights()
    {
        addTiles("heights", [this](Tile tile) {
            const int level = m_encounter.map.levelAt(tile);
            return level > 0 ? terrainCount() + 1 + level : 0;
        });
    }

    void addTiles(const char* name, const std::function<int(Tile)>& gidAt)
    {
        std::string text;
        for (int y = 0; y < m_encounter.map.height(); ++y) {
            text += '\n';
            for (int x = 0; x < m_encounter.map.width(); ++x)
                text += std::to_string(gidAt({x, y})) + ',';
        }
        if (!text.empty())
            text.back() = '\n';
        const Node layer = add(m_map, "layer",
                               {{"id", std::to_string(++m_layers)},
                                {"name", name},
                                {"width", std::to_string(m_encounter.map.width())},
                                {"height", std::to_string(m_encounter.map.height())}});
        add(layer, "data", {{"encoding", "csv"}}).text().set(text.c_str());
    }

    Node addObjectLayer(const char* name, const char* color)
    {
        return add(m_map, "objectgroup", {{"id", std::to_string(++m_layers)}, {"name", name}, {"color", color}});
    }

    Node addObject(Node layer, const std::string& name, const std::string& className, PlaneVector at)
    {
        return add(layer, "object",
                   {{"id", std::to_string(++m_objects)},
                    {"name", name},
                    {"type", className},
                    {"x", pixels(at.x)},
                    {"y", pixels(at.y)}});
    }

    // Round the centres of those two tiles and all between. On hexes they must be in a straight row or column.
    Node addBox(Node layer, const std::string& name, const std::string& className, Tile first, Tile last)
    {
        Node box = addObject(layer, name, className, m_tiling.centreOf(first) - m_tiling.pitch() * 0.5);
        const PlaneVector size = m_tiling.centreOf(last) - m_tiling.centreOf(first) + m_tiling.pitch();
        box.append_attribute("width").set_value(pixels(size.x).c_str());
        box.append_attribute("height").set_value(pixels(size.y).c_str());
        return box;
    }

    void addEdges()
    {
        if (m_encounter.map.edges.empty())
            return;
        const Node layer = addObjectLayer("edges", "#ff5aa0");
        for (const EdgeKind kind : {EdgeKind::Wall, EdgeKind::LowWall, EdgeKind::Window, EdgeKind::Door}) {
            for (const std::vector<PlaneVector>& line : tiled::linesOfEdges(m_encounter.map, kind, m_tiling)) {
                const auto points = collected(line, [&](PlaneVector point) {
                    return pixels(point.x - line.front().x) + ',' + pixels(point.y - line.front().y);
                });
                add(addObject(layer, {}, std::string(nameOf(kind)), line.front()), "polyline",
                    {{"points", fmt::format("{}", fmt::join(points, " "))}});
            }
        }
    }

    // A rectangle for each run of tiles in a row or, where rows zigzag, in a column.
    void addZones()
    {
        const Node layer = addObjectLayer("zones", "#46e6c8");
        const Tile step = m_tiling.lattice().shiftsColumns() ? Tile{0, 1} : Tile{1, 0};
        for (ZoneSpec& zone : resolveEntries(m_encounter, Catalog::Zones, zoneFields())) {
            std::erase_if(zone.tiles, [this](Tile tile) { return !m_encounter.map.contains(tile); });
            std::ranges::sort(zone.tiles, {}, [&](Tile tile) { return step.x > 0 ? Tile{tile.y, tile.x} : tile; });
            for (auto next = zone.tiles.begin(); next != zone.tiles.end();) {
                const Tile first = *next++;
                Tile last = first;
                while (next != zone.tiles.end() && *next == last + step)
                    last = *next++;
                const Node run = addBox(layer, zone.name, zone.startFor.empty() ? "zone" : "start", first, last);
                if (!zone.startFor.empty())
                    addProperties(run, {{"side", zone.startFor}, {"zone", zone.name}});
            }
        }
    }

    void addUnits()
    {
        const Node layer = addObjectLayer("units", "#ffaa3c");
        for (const UnitEntry& unit : m_encounter.units) {
            const UnitSpec spec = resolve(m_encounter, unit);
            FieldValues values = unit.settings.values;
            if (const Settings* type = typeOf(m_encounter, unit))
                values.insert(type->values.begin(), type->values.end());
            // Waves and stories do not go with a map.
            std::erase_if(values, [](const auto& entry) {
                return entry.first == "at" || entry.first == "wave" || entry.first == "mapObject"
                    || entry.first.starts_with("story.");
            });
            // With these written out, an import needs nothing from a placeholder type.
            values.insert({{"id", unit.id},
                           {"unitType", unit.type},
                           {"name", spec.name},
                           {"stats.health", std::int64_t{spec.stats.health}},
                           {"weapon.power", std::int64_t{spec.weapon.power}}});
            const bool isUsualSide = spec.side == partySide || spec.side == foesSide;
            const int spare = m_tiling.lattice().isHex() ? 0 : spec.mobility.size - 1;
            const Tile at = clampedOrigin(spec.at);
            addProperties(addBox(layer, spec.name, isUsualSide ? spec.side : "unit", at, at + Tile{spare, spare}),
                          values);
        }
    }

    const Encounter& m_encounter;
    Legend m_legend = legendOf(m_encounter);
    Tiling m_tiling = exportedTiling(latticeOf(m_encounter));
    pugi::xml_document m_document;
    Node m_map;
    int m_layers = 0;
    int m_objects = 0;
};

} // namespace

std::string fitForXml(std::string text)
{
    const auto isBarred = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
    };
    std::ranges::replace_if(text, isBarred, ' ');
    for (const std::string_view barred : {"\uFFFE", "\uFFFF"})
        for (std::size_t at = text.find(barred); at != std::string::npos; at = text.find(barred, at))
            text.replace(at, barred.size(), " ");
    return text;
}

std::string writeTiledMap(const Encounter& encounter, const ExportedPictures& names)
{
    return MapWriter(encounter).write(names);
}

} // namespace sandtable
