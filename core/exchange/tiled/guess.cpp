#include "core/exchange/tiled/guess.h"

#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/exchange/tiled/relief_import.h"
#include "core/model/owner.h"

#include <algorithm>
#include <array>

namespace sandtable::tiled {
namespace {

// Lists of words, each with a space on both sides.
constexpr std::string_view wallWords = " wall obstacle collision collide collider collidable solid block blocked "
                                       "blocker blocking barrier impassable unwalkable ";
constexpr std::string_view blankWords = " void empty blank none nothing ";
constexpr std::string_view floorWords = " floor walkable passable bridge ";
constexpr std::string_view denials = " no non not ";
constexpr std::string_view foeWords = " foe enemy enemies monster mob boss hostile opponent baddie creature ";
constexpr std::string_view partyWords = " party player hero heroes ally allies friend friendly pc ";
constexpr std::string_view unitWords = " unit character actor entity spawn spawner point ";
constexpr std::string_view startWords = " start starting spawn spawnpoint placement deploy deployment entrance ";
constexpr std::string_view zoneWords = " zone objective goal exit region area ";
constexpr std::string_view propWords = " wall door chest item loot trigger path route patrol camera ";
constexpr std::string_view creatureWords = " goblin orc ogre troll skeleton zombie slime blob bat rat spider wolf "
                                           "bandit dragon ghost demon kobold snake guard ";

struct Hint {
    std::string_view words;
    std::string_view terrain;
};

constexpr std::array terrainHints{Hint{" door doorway ", "door"},
                                  Hint{" exit ", "exit"},
                                  Hint{wallWords, "wall"},
                                  Hint{floorWords, "floor"},
                                  Hint{" water river lake sea ocean ", "water"},
                                  Hint{" forest ", "forest"},
                                  Hint{" lava ", "lava"},
                                  Hint{" mud swamp marsh ", "mud"},
                                  Hint{" spike ", "spikes"}};

bool isUpper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

// "playerStart_2" gives "player" and "start".
std::vector<std::string> wordsOf(std::string_view name)
{
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char letter = name[at];
        const bool isLetter = isUpper(letter) || (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0;
        if (!isLetter || (at > 0 && isUpper(letter) && !isUpper(name[at - 1])))
            words.emplace_back();
        if (isLetter)
            words.back() += asciiLower({&letter, 1});
    }
    std::erase(words, "");
    return words;
}

bool isAmong(const std::string& word, std::string_view list)
{
    const auto has = [&](const std::string& form) { return list.find(' ' + form + ' ') != std::string_view::npos; };
    return has(word) || (word.ends_with('s') && has(word.substr(0, word.size() - 1)));
}

bool mentions(std::string_view name, std::string_view list)
{
    return std::ranges::any_of(wordsOf(name), [&](const std::string& word) { return isAmong(word, list); });
}

bool saysSolid(const Properties& properties)
{
    return std::ranges::any_of(properties, [](const auto& property) {
        return property.second.text == "true"
            ? mentions(property.first, wallWords) && !mentions(property.first, denials)
            : property.second.text == "false" && mentions(property.first, " walkable passable ");
    });
}

std::string terrainCalled(std::string_view name, const Legend& legend)
{
    for (const Terrain& terrain : legend.all())
        if (squashed(terrain.name) == squashed(name))
            return terrain.name;
    for (const Hint& hint : terrainHints)
        if (mentions(name, hint.words) && !mentions(name, denials))
            return std::string(hint.terrain);
    return {};
}

// By its name alone it might be a picture of cliffs.
bool holdsHeights(const Map& map, const Layer& layer)
{
    return layer.kind == Layer::Kind::Tiles && mentions(layer.name, " height heightmap elevation level ")
        && sizeOf(layer) > 0
        && std::ranges::all_of(layer.cells, [&](Gid gid) { return withoutFlips(gid) == 0 || statedLevelOf(map, gid); })
        && std::ranges::all_of(layer.cells, [&](Gid gid) { return labelsOf(map, gid).empty(); });
}

void guessLayers(const Map& map, const Legend& legend, Mapping& mapping)
{
    const auto isCollision = [](const Layer& layer) {
        return saysSolid(layer.properties) || mentions(layer.path, " collision collider ");
    };
    // Where a layer says what is solid, one called "Walls" is only their picture.
    const bool hasCollisions =
        std::ranges::any_of(map.layers, [&](const Layer& layer) { return isCollision(layer) && sizeOf(layer) > 0; });
    for (const Layer& layer : map.layers) {
        std::string terrain;
        for (const std::string& name : {layer.name, layer.className, layer.path})
            terrain = terrain.empty() ? terrainCalled(name, legend) : terrain;
        // Water under everything is a backdrop.
        const bool isBackdrop = terrain != "wall" && std::cmp_equal(sizeOf(layer), map.cellCount());
        if (holdsHeights(map, layer))
            terrain = heightsOfTiles;
        else if (isCollision(layer))
            terrain = "wall";
        else if (isBackdrop || (terrain == "wall" && hasCollisions) || (terrain == "floor" && mapping.layers.empty()))
            terrain.clear();
        if (!terrain.empty() && layer.kind != Layer::Kind::Picture)
            mapping.layers.emplace(layer.path, terrain);
    }
}

void guessTiles(const Map& map, const Legend& legend, Mapping& mapping)
{
    const Counts used = tileClassesIn(map);
    for (const Tileset& tileset : map.tilesets)
        for (const auto& [id, tile] : tileset.tiles)
            if (used.contains(tile.className) && tile.properties.contains("glyph"))
                mapping.tiles.emplace(tile.className, tile.className);
    const bool hasLayers = !mapping.layers.empty();
    for (const auto& [label, count] : used) {
        const std::string terrain = mentions(label, blankWords) ? std::string(noTerrain) : terrainCalled(label, legend);
        if (label != emptyCells && !terrain.empty() && (hasLayers || terrain != noTerrain))
            mapping.tiles.emplace(label, terrain);
    }
}

std::string sideCalled(std::string_view name)
{
    if (mentions(name, foeWords))
        return std::string(foesSide);
    return mentions(name, partyWords) ? std::string(partySide) : std::string();
}

std::string sideOfType(std::string_view name, const Entries& types)
{
    const std::string type = typeCalled(name, types);
    if (type.empty())
        return mentions(name, creatureWords) ? std::string(foesSide) : std::string();
    const FieldValues& values = types.at(type).values;
    return values.contains("side") ? sandtable::toText(values.at("side")) : std::string(foesSide);
}

std::string guessSide(const Map& map, const Layer& layer, const Object& object, const Entries& types)
{
    const std::string name = classOf(map, layer, object);
    const std::string ownName = namesNoType(name) ? object.name : "";
    for (const std::string& clue : {sideCalled(name), sideIn(object.properties), sideCalled(layer.path),
                                    sideOfType(name, types), sideCalled(ownName), sideOfType(ownName, types)})
        if (!clue.empty())
            return clue;
    return {};
}

// Anywhere else, a line of class wall is a row of wall tiles.
std::string edgeCalled(std::string_view name, const Layer& layer, const Object& object)
{
    if (object.shape == Shape::Picture || !mentions(layer.name, " edge "))
        return {};
    for (const std::string& kind : enumeratorNames<EdgeKind>())
        if (squashed(kind) == squashed(name))
            return kind;
    return {};
}

Role guessRole(const Map& map, const Layer& layer, const Object& object, const Entries& types)
{
    const std::string name = classOf(map, layer, object);
    if (object.shape == Shape::Text)
        return {};
    if (map.format == Format::UniversalVtt)
        return {Role::Kind::Edge, mentions(name, " door ") ? "door" : "wall"};
    if (std::string edge = edgeCalled(name, layer, object); !edge.empty())
        return {Role::Kind::Edge, std::move(edge)};
    const bool isStart = mentions(name, startWords) || (mentions(layer.name, startWords) && name == layer.name);
    if (mentions(name, propWords) || (mentions(name, zoneWords) && !isStart)) {
        const std::string terrain = terrainCalled(name, {});
        if (terrain == "wall" || terrain == "door")
            return {Role::Kind::Terrain, terrain};
        return {mentions(name, zoneWords) ? Role::Kind::Zone : Role::Kind::Ignored};
    }
    if (mentions(name, wallWords))
        return {Role::Kind::Terrain, "wall"};

    std::string side = guessSide(map, layer, object, types);
    // A foe's spawn point is a foe, but the party is for the designer to choose.
    if (isStart && (side != foesSide || !mentions(name, " spawn spawnpoint ")))
        return {Role::Kind::Start, side.empty() ? std::string(partySide) : side};
    if (side.empty() && mentions(name, " unit "))
        side = foesSide;
    return side.empty() ? Role{} : Role{Role::Kind::Unit, side};
}

} // namespace

Mapping guessMapping(const Map& map, const Encounter& base, const Entries& types)
{
    const Legend legend = legendOf(base);
    Mapping mapping;
    guessLayers(map, legend, mapping);
    guessTiles(map, legend, mapping);
    if (map.format == Format::UniversalVtt)
        mapping.layers.clear();
    Counts seen;
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            const std::string name = classOf(map, layer, object);
            if (mapping.layers.contains(layer.path) || ++seen[name] > 1 || seen.size() > mostChoices)
                continue;
            if (const std::string role = toText(guessRole(map, layer, object, types));
                role != toText(Role{}) && parseRole(role))
                mapping.objects.emplace(name, role);
        }
    }
    return mapping;
}

bool namesNoType(std::string_view objectClass)
{
    return std::ranges::all_of(wordsOf(objectClass), [](const std::string& word) {
        return isAmong(word, foeWords) || isAmong(word, partyWords) || isAmong(word, unitWords);
    });
}

bool namesSide(std::string_view property)
{
    return isAmong(asciiLower(property.substr(property.rfind('.') + 1)), " side team faction ");
}

std::string sideIn(const Properties& properties)
{
    for (const auto& [key, property] : properties) {
        const std::string& value = property.text;
        if (value.empty() || !namesSide(key))
            continue;
        const std::string side = wordsOf(value).size() == 1 && withoutNumber(value) == value ? sideCalled(value) : "";
        return side.empty() ? value : side;
    }
    return {};
}

std::string typeCalled(std::string_view name, const Entries& types)
{
    if (types.contains(name))
        return std::string(name);
    for (const std::string& form : {squashed(name), squashed(withoutNumber(name))})
        for (const auto& [known, type] : types)
            if (squashed(known) == form)
                return known;
    return {};
}

} // namespace sandtable::tiled
