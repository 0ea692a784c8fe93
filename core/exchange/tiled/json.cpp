#include "core/files/text/json.h"

#include "core/base/strings.h"
#include "core/exchange/tiled/element.h"
#include "core/model/limits.h"

#include <fmt/format.h>

namespace sandtable::tiled {
namespace {

// Each group is an object in a list, and so are the layers, objects and properties inside the last.
constexpr std::size_t deepestMap = 2 * limits::nesting + 16;

using Node = pugi::xml_node;

std::string textOf(const Json& value)
{
    if (value.is_string())
        return value.get<std::string>();
    const std::optional<std::int64_t> whole = wholeOf(value);
    return whole ? std::to_string(*whole) : dumped(value);
}

// Null when there is none.
const Json& member(const Json& object, std::string_view key)
{
    static const Json nothing;
    const Json* found = memberOf(object, key);
    return found != nullptr ? *found : nothing;
}

// The objects in a list, which may be absent.
const Json& listIn(const Json& object, std::string_view key)
{
    const Json& list = member(object, key);
    if (!list.is_null() && (!list.is_array() || !std::ranges::all_of(list, &Json::is_object)))
        throw Refused(errorAt(std::string(key), foundButAllowed(foundText(list), "a list of objects")));
    return list;
}

void set(Node node, const char* key, const Json& value)
{
    if (!value.is_null())
        node.append_attribute(key).set_value(textOf(value).c_str());
}

std::string joined(const Json& list)
{
    std::string text;
    for (const Json& value : list)
        text.append(text.empty() ? "" : ",").append(value.is_number() ? textOf(value) : dumped(value));
    return text;
}

Json typeOfValue(const Json& value)
{
    if (value.is_number())
        return value.is_number_float() ? "float" : "int";
    return value.is_boolean() ? "bool" : "string";
}

// The members of a class, and before Tiled 1.2 all properties, are an object and have no types.
void addProperties(Node owner, const Json& properties)
{
    if (!properties.is_structured())
        return;
    Node list = owner.append_child("properties");
    for (const auto& [key, entry] : properties.items()) {
        const Node property = list.append_child("property");
        const Json& value = properties.is_array() ? member(entry, "value") : entry;
        set(property, "name", properties.is_array() ? member(entry, "name") : Json(key));
        if (value.is_object()) {
            set(property, "type", "class");
            addProperties(property, value);
        } else {
            set(property, "type", properties.is_array() ? member(entry, "type") : typeOfValue(value));
            set(property, "value", value);
        }
        if (properties.is_array())
            set(property, "propertytype",
                member(entry, entry.contains("propertyType") ? "propertyType" : "propertytype"));
    }
}

Node addElement(Node parent, const char* tag, const Json& object)
{
    Node node = parent.append_child(tag);
    if (!object.is_object())
        return node;
    for (const auto& [key, value] : object.items())
        if (key != "data" && value.is_primitive())
            set(node, key.c_str(), value);
    addProperties(node, member(object, "properties"));
    if (object.contains("image")) {
        const Node image = node.append_child("image");
        set(image, "source", member(object, "image"));
        set(image, "trans", member(object, "transparentcolor"));
        set(image, "width", member(object, "imagewidth"));
        set(image, "height", member(object, "imageheight"));
    }
    return node;
}

void addObject(Node parent, const Json& json)
{
    Node object = addElement(parent, "object", json);
    for (const char* shape : {"ellipse", "point"})
        if (member(json, shape) == true)
            object.append_child(shape);
    if (member(json, "text").is_object())
        object.append_child("text");
    for (const char* shape : {"polygon", "polyline"}) {
        std::string points;
        for (const Json& point : listIn(json, shape))
            points += fmt::format("{},{} ", textOf(member(point, "x")), textOf(member(point, "y")));
        if (!points.empty())
            set(object.append_child(shape), "points", points);
    }
}

Node addTile(Node tileset, const Json& json)
{
    Node tile = addElement(tileset, "tile", json);
    if (member(json, "terrain").is_array())
        set(tile, "terrain", joined(member(json, "terrain")));
    const Node shapes = tile.append_child("objectgroup");
    for (const Json& shape : listIn(member(json, "objectgroup"), "objects"))
        addObject(shapes, shape);
    return tile;
}

void addTiles(Node tileset, const Json& json)
{
    if (!member(json, "tiles").is_object()) {
        for (const Json& tile : listIn(json, "tiles"))
            addTile(tileset, tile);
    } else {
        // Before Tiled 1.2, tiles and their properties were two objects with ids for keys.
        for (const auto& [id, tile] : member(json, "tiles").items())
            set(addTile(tileset, tile), "id", id);
    }
    for (const auto& [id, properties] : member(json, "tileproperties").items()) {
        const Node tile = tileset.append_child("tile");
        set(tile, "id", id);
        addProperties(tile, properties);
    }
}

void addTileset(Node parent, const Json& json)
{
    Node tileset = addElement(parent, "tileset", json);
    addElement(tileset, "tileoffset", member(json, "tileoffset"));
    addTiles(tileset, json);
    const Node oldTerrains = tileset.append_child("terraintypes");
    for (const Json& terrain : listIn(json, "terrains"))
        addElement(oldTerrains, "terrain", terrain);
    Node sets = tileset.append_child("wangsets");
    for (const Json& listed : listIn(json, "wangsets")) {
        const Node terrains = addElement(sets, "wangset", listed);
        for (const auto& [key, tag] :
             {std::pair{"colors", "wangcolor"}, {"cornercolors", "wangcornercolor"}, {"edgecolors", "wangedgecolor"}})
            for (const Json& color : listIn(listed, key))
                addElement(terrains, tag, color);
        for (const Json& tile : listIn(listed, "wangtiles"))
            set(addElement(terrains, "wangtile", tile), "wangid", joined(member(tile, "wangid")));
    }
}

void addData(Node layer, const Json& json)
{
    const auto fill = [](Node holder, const Json& cells) {
        holder.text().set((cells.is_string() ? textOf(cells) : joined(cells)).c_str());
    };
    const Node data = layer.append_child("data");
    set(data, "encoding", json.contains("encoding") ? member(json, "encoding") : Json("csv"));
    set(data, "compression", member(json, "compression"));
    for (const Json& chunk : listIn(json, "chunks"))
        fill(addElement(data, "chunk", chunk), member(chunk, "data"));
    if (json.contains("data"))
        fill(data, member(json, "data"));
}

void addLayers(Node parent, const Json& owner)
{
    for (const Json& json : listIn(owner, "layers")) {
        const std::string kind = textOf(member(json, "type"));
        if (kind != "tilelayer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group")
            throw Refused(errorAt("layer " + inQuotes(textOf(member(json, "name"))),
                                  "type: "
                                      + foundButAllowed(foundText(member(json, "type")),
                                                        R"("tilelayer", "objectgroup", "imagelayer" or "group")")));
        Node layer = addElement(parent, kind == "tilelayer" ? "layer" : kind.c_str(), json);
        layer.remove_attribute("type");
        if (kind == "tilelayer")
            addData(layer, json);
        for (const Json& object : listIn(json, "objects"))
            addObject(layer, object);
        addLayers(layer, json);
    }
}

// Of a project, or the list of object types that Tiled kept before 1.9.
void addTypes(Node top, const Json& types)
{
    for (const Json& type : types) {
        Node node = addElement(top, member(type, "type") == "enum" ? "enum" : "objecttype", type);
        addProperties(node, member(type, "members"));
        for (const auto& [key, tag] : {std::pair{"values", "value"}, {"useAs", "use"}})
            for (const Json& word : member(type, key))
                set(node.append_child(tag), "name", word);
    }
}

} // namespace

Result<void> elementsFromJson(std::string_view text, std::string_view rootName, pugi::xml_document& document)
{
    const Result<Json> root = parseJson(text, deepestMap);
    if (!root)
        return tl::make_unexpected(root.error());
    const Json& named = root->contains("format") ? member(*root, "format") : member(*root, "type");
    const std::string kind = named.is_string() ? textOf(named) : std::string(rootName);
    try {
        if (kind == "tileset") {
            addTileset(document.root(), *root);
            return {};
        }
        const Node top = addElement(document.root(), kind.c_str(), *root);
        addTypes(top, root->is_array() ? *root : listIn(*root, "propertyTypes"));
        for (const Json& tileset : listIn(*root, "tilesets"))
            addTileset(top, tileset);
        addLayers(top, *root);
        if (kind == "template") {
            addElement(top, "tileset", member(*root, "tileset"));
            addObject(top, member(*root, "object"));
        }
    } catch (const Refused& refused) {
        return tl::make_unexpected(refused.diagnostic);
    }
    return {};
}

} // namespace sandtable::tiled
