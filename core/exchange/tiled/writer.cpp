#include "core/exchange/tiled/file.h"
#include "core/model/owner.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace sandtable {
namespace {

using Node = pugi::xml_node;
using Attributes = std::vector<std::pair<const char*, std::string>>;

// XML has no way to write most control characters, even as references.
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

Node add(Node parent, const char* tag, const Attributes& attributes)
{
    Node node = parent.append_child(tag);
    for (const auto& [key, value] : attributes)
        node.append_attribute(key).set_value(fitForXml(value).c_str());
    return node;
}

std::string pixels(int tiles)
{
    return std::to_string(std::int64_t{tiles} * exportedTilePixels);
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

    std::string write(const std::string& pictureName)
    {
        Node declaration = m_document.append_child(pugi::node_declaration);
        declaration.append_attribute("version").set_value("1.0");
        declaration.append_attribute("encoding").set_value("UTF-8");
        m_map = add(m_document.root(), "map",
                    {{"version", "1.8"},
                     {"orientation", "orthogonal"},
                     {"renderorder", "right-down"},
                     {"width", std::to_string(m_encounter.map.width())},
                     {"height", std::to_string(m_encounter.map.height())},
                     {"tilewidth", pixels(1)},
                     {"tileheight", pixels(1)},
                     {"infinite", "0"}});
        addTileset(pictureName);
        addTiles("ground", [](char) { return floorGlyph; });
        addTiles("terrain", [](char glyph) { return glyph == floorGlyph || glyph == wallGlyph ? '\0' : glyph; });
        addTiles("walls", [](char glyph) { return glyph == wallGlyph ? glyph : '\0'; });
        addZones();
        addUnits();
        m_map.append_attribute("nextlayerid").set_value(m_layers + 1);
        m_map.append_attribute("nextobjectid").set_value(m_objects + 1);
        std::ostringstream text;
        m_document.save(text, " ", pugi::format_default, pugi::encoding_utf8);
        return text.str();
    }

private:
    void addTileset(const std::string& pictureName)
    {
        const int count = static_cast<int>(m_legend.all().size());
        const Node tileset = add(m_map, "tileset",
                                 {{"firstgid", "1"},
                                  {"name", "terrain"},
                                  {"tilewidth", pixels(1)},
                                  {"tileheight", pixels(1)},
                                  {"tilecount", std::to_string(count)},
                                  {"columns", std::to_string(count)}});
        add(tileset, "image", {{"source", pictureName}, {"width", pixels(count)}, {"height", pixels(1)}});
        int id = 0;
        for (const Terrain& terrain : m_legend.all()) {
            const Node tile = add(tileset, "tile", {{"id", std::to_string(id++)}, {"type", terrain.name}});
            for (const Owner& own : entriesIn(m_encounter, Catalog::Terrain))
                if (own.name == terrain.name)
                    addProperties(tile, settingsOf(m_encounter, own).values);
        }
    }

    // `shown` gives the glyph that the layer has where the map has another, or a null for none.
    void addTiles(const char* name, char (*shown)(char))
    {
        std::string text;
        for (const std::string& row : m_encounter.map.rows) {
            text += '\n';
            for (const char glyph : row) {
                const Terrain* terrain = m_legend.find(shown(glyph));
                text += std::to_string(terrain != nullptr ? terrain - m_legend.all().data() + 1 : 0) + ',';
            }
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

    Node addObject(Node layer, const std::string& name, const std::string& className, Tile at, int width)
    {
        return add(layer, "object",
                   {{"id", std::to_string(++m_objects)},
                    {"name", name},
                    {"type", className},
                    {"x", pixels(at.x)},
                    {"y", pixels(at.y)},
                    {"width", pixels(width)},
                    {"height", pixels(1)}});
    }

    // A rectangle for each run of tiles in a row.
    void addZones()
    {
        const Node layer = addObjectLayer("zones", "#46e6c8");
        for (ZoneSpec& zone : resolveEntries(m_encounter, Catalog::Zones, zoneFields())) {
            std::erase_if(zone.tiles, [this](Tile tile) { return !m_encounter.map.contains(tile); });
            std::ranges::sort(zone.tiles, {}, [](Tile tile) { return std::pair(tile.y, tile.x); });
            for (auto next = zone.tiles.begin(); next != zone.tiles.end();) {
                const Tile first = *next;
                int width = 0;
                for (; next != zone.tiles.end() && *next == first + Tile{width, 0}; ++next)
                    ++width;
                const Node run = addObject(layer, zone.name, zone.startFor.empty() ? "zone" : "start", first, width);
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
                return entry.first == "at" || entry.first == "wave" || entry.first.starts_with("story.");
            });
            // With these written out, an import needs nothing from a placeholder type.
            values.insert({{"id", unit.id},
                           {"unitType", unit.type},
                           {"name", spec.name},
                           {"stats.health", std::int64_t{spec.stats.health}},
                           {"weapon.power", std::int64_t{spec.weapon.power}}});
            const bool isUsualSide = spec.side == partySide || spec.side == foesSide;
            addProperties(addObject(layer, spec.name, isUsualSide ? spec.side : "unit", spec.at, 1), values);
        }
    }

    const Encounter& m_encounter;
    Legend m_legend = legendOf(m_encounter);
    pugi::xml_document m_document;
    Node m_map;
    int m_layers = 0;
    int m_objects = 0;
};

} // namespace

std::string writeTiledMap(const Encounter& encounter, const std::string& pictureName)
{
    return MapWriter(encounter).write(pictureName);
}

} // namespace sandtable
