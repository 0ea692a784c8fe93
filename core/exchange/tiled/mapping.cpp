#include "core/exchange/tiled/mapping.h"

#include "core/base/strings.h"
#include "core/exchange/tiled/tile_numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace sandtable::tiled {
namespace {

constexpr std::array<std::string_view, 6> roleWords{"ignore", "unit", "start", "zone", "terrain", "edge"};

std::string_view takeWord(std::string_view& text)
{
    const std::string_view word = text.substr(0, text.find(':'));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    return trimmed(word);
}

Choices choicesFrom(const NamedValues& values)
{
    Choices choices;
    for (const auto& [name, value] : values)
        choices[name] = std::visit([](const auto& plain) { return sandtable::toText(Value(plain)); }, value);
    return choices;
}

tl::unexpected<Diagnostic> noSuchLayer(const Map& map, const std::string& name)
{
    constexpr std::size_t mostListed = 20;
    std::vector<std::string> known;
    for (const Layer& layer : map.layers)
        if (layer.kind != Layer::Kind::Picture && known.size() < mostListed)
            known.push_back(inQuotes(layer.path));
    return failure(fmt::format("there is no layer {}; the map has {}", inQuotes(name),
                               known.empty() ? "none" : fmt::format("{}", fmt::join(known, ", "))));
}

} // namespace

std::optional<Role> parseRole(std::string_view text)
{
    const auto word = std::ranges::find(roleWords, takeWord(text));
    if (word == roleWords.end())
        return std::nullopt;
    Role role{static_cast<Role::Kind>(word - roleWords.begin())};
    role.name = role.kind == Role::Kind::Unit ? takeWord(text) : trimmed(text);
    if (role.kind == Role::Kind::Unit)
        role.type = trimmed(text);
    if (role.kind == Role::Kind::Edge && !edgeKindOf(role))
        return std::nullopt;
    const bool takesName = role.kind != Role::Kind::Ignored && role.kind != Role::Kind::Zone;
    return takesName != role.name.empty() && role.name.size() <= longestName ? std::optional(role) : std::nullopt;
}

std::string toText(const Role& role)
{
    std::string text(roleWords[static_cast<std::size_t>(role.kind)]);
    for (const std::string& part : {role.name, role.type})
        text += part.empty() ? "" : ':' + part;
    return text;
}

Role roleOf(const Mapping& mapping, std::string_view objectClass)
{
    const auto chosen = mapping.objects.find(objectClass);
    return chosen != mapping.objects.end() ? parseRole(chosen->second).value_or(Role{}) : Role{};
}

Role roleOf(const Mapping& mapping, const Map& map, const Layer& layer, const Object& object)
{
    const Role role = roleOf(mapping, classOf(map, layer, object));
    return role.kind == Role::Kind::Unit && !object.points.empty() && object.className.empty() ? Role{} : role;
}

std::optional<EdgeKind> edgeKindOf(const Role& role)
{
    const std::vector<std::string>& kinds = enumeratorNames<EdgeKind>();
    const auto kind = std::ranges::find(kinds, role.name);
    if (role.kind != Role::Kind::Edge || kind == kinds.end())
        return std::nullopt;
    return static_cast<EdgeKind>(kind - kinds.begin());
}

Link linkOf(const Encounter& encounter)
{
    const TiledLink written = resolve(encounter).tiled;
    return {written.file,
            written.art,
            clampedOrigin(written.origin),
            {choicesFrom(written.layers), choicesFrom(written.tiles), choicesFrom(written.objects)},
            written.level};
}

void setLink(Encounter& encounter, const Link& link)
{
    const auto set = [&](const std::string& key, bool isWanted, const Value& value) {
        if (isWanted && !link.file.empty())
            encounter.settings.values.insert_or_assign("map.tiled." + key, value);
        else
            encounter.settings.values.erase("map.tiled." + key);
    };
    const auto setChoices = [&](const std::string& key, const Choices& choices) {
        set(key, !choices.empty(), NamedValues(choices.begin(), choices.end()));
    };
    set("file", true, link.file);
    set("art", !link.art, false);
    set("origin", link.origin != Tile{}, link.origin);
    setChoices("layers", link.mapping.layers);
    setChoices("tiles", link.mapping.tiles);
    setChoices("objects", link.mapping.objects);
    set("level", !link.level.empty(), link.level);
    if (!link.file.empty())
        return;
    encounter.settings.values.erase(std::string(ledgerKey));
    for (UnitEntry& unit : encounter.units)
        unit.settings.values.erase("mapObject");
}

std::vector<std::size_t> layersNamed(const Map& map, std::string_view name)
{
    const auto isWithin = [](const std::string& path, const std::string& part) {
        return ('/' + path + '/').find('/' + part + '/') != std::string::npos;
    };
    const std::array<std::function<bool(const std::string&)>, 3> tests{
        [&](const std::string& path) { return path == name; },
        [&](const std::string& path) { return isWithin(path, std::string(name)); },
        [&](const std::string& path) { return isWithin(asciiLower(path), asciiLower(trimmed(name))); }};
    std::vector<std::size_t> found;
    for (const auto& test : tests) {
        for (std::size_t index = 0; index < map.layers.size(); ++index)
            if (map.layers[index].kind != Layer::Kind::Picture && test(map.layers[index].path))
                found.push_back(index);
        if (!found.empty())
            break;
    }
    return found;
}

std::vector<std::string> usesOfLayers(const Map& map, const Mapping& mapping)
{
    std::vector<std::string> uses(map.layers.size());
    for (const auto& [name, use] : mapping.layers)
        for (const std::size_t index : layersNamed(map, name))
            if (uses[index].empty() || uses[index] == noTerrain || map.layers[index].path == name)
                uses[index] = use;
    return uses;
}

Result<void> checkMapping(const Map& map, const Mapping& mapping)
{
    if (std::max({mapping.layers.size(), mapping.tiles.size(), mapping.objects.size()}) > mostChoices)
        return failure(fmt::format("the mapping names more classes than the limit of {}", mostChoices));
    for (const auto& [name, terrain] : mapping.layers)
        if (layersNamed(map, name).empty())
            return noSuchLayer(map, name);
    for (const auto& [name, role] : mapping.objects)
        if (!parseRole(role))
            return failure(fmt::format("objects of class {}: {}", inQuotes(name),
                                       foundButAllowed(inQuotes(role),
                                                       "unit:SIDE, unit:SIDE:TYPE, start:SIDE, zone, terrain:NAME, "
                                                       "edge:wall, edge:lowWall, edge:window, edge:door or ignore")));
    const auto missing = std::ranges::find_if(map.tilesets, &Tileset::isMissing);
    if (missing == map.tilesets.end())
        return {};
    const Counts classes = tileClassesIn(map);
    for (const auto& [name, terrain] : mapping.tiles)
        if (name != emptyCells && !classes.contains(name) && !gidCalled(map, name))
            return failure(fmt::format("tiles of class {} cannot be told from others, since the tileset \"{}\" cannot "
                                       "be read",
                                       inQuotes(name), missing->file));
    return {};
}

Counts tileClassesIn(const Map& map)
{
    std::unordered_map<Gid, int> uses;
    std::vector<bool> isPainted(map.cellCount());
    for (const Layer& layer : map.layers) {
        for (std::size_t cell = 0; cell < layer.cells.size(); ++cell) {
            if (const Gid gid = withoutFlips(layer.cells[cell]); gid != 0) {
                isPainted[cell] = true;
                if (tileInfoOf(map, gid) != nullptr)
                    ++uses[gid];
            }
        }
    }
    Counts counts;
    for (const auto& [gid, count] : uses) {
        for (const std::string& label : labelsOf(map, gid))
            counts[label] += count;
        if (hasShapes(map, gid))
            counts[std::string(collisionShapes)] += count;
    }
    for (const Layer& layer : map.layers)
        for (const Object& object : layer.objects)
            if (hasShapes(map, object.gid))
                ++counts[std::string(collisionShapes)];
    if (const auto empty = std::count(isPainted.begin(), isPainted.end(), false); empty > 0)
        counts[std::string(emptyCells)] = static_cast<int>(empty);
    return counts;
}

Counts objectClassesIn(const Map& map)
{
    Counts counts;
    for (const Layer& layer : map.layers)
        for (const Object& object : layer.objects)
            ++counts[classOf(map, layer, object)];
    return counts;
}

int sizeOf(const Layer& layer)
{
    return static_cast<int>(std::ssize(layer.objects)
                            + std::ranges::count_if(layer.cells, [](Gid gid) { return withoutFlips(gid) != 0; }));
}

} // namespace sandtable::tiled
