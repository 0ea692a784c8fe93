#include "core/exchange/tiled/import.h"

#include "core/base/strings.h"
#include "core/editing/even_ai.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/relief_import.h"
#include "core/exchange/tiled/routes.h"
#include "core/exchange/tiled/terrain_import.h"
#include "core/exchange/tiled/tile_numbers.h"
#include "core/exchange/tiled/unfit_values.h"
#include "core/exchange/tiled/unit_facts.h"
#include "core/model/board.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable::tiled {
namespace {

using Notes = std::vector<std::string>;

Entries& zonesOf(Encounter& encounter)
{
    return entriesOf(encounter, Owner::ofEntry(Catalog::Zones, {}));
}

struct Zone {
    std::string startFor;
    std::set<Tile> tiles;
};

// The zone's name, and the side that starts in it.
std::pair<std::string, std::string> zoneFor(const Map& map, const Layer& layer, const Object& object, const Role& role)
{
    const Properties& properties = object.properties;
    std::string name = object.name.empty() ? classOf(map, layer, object) : object.name;
    std::string side;
    if (role.kind == Role::Kind::Start) {
        side = sideIn(properties).empty() ? role.name : sideIn(properties);
        name = side == partySide ? "start" : "start-" + side;
    }
    if (const auto named = properties.find("zone"); named != properties.end())
        name = named->second.text;
    return {name.empty() ? "zone" : name, side};
}

Result<void> importZones(const Map& map, const Mapping& mapping, Encounter& encounter, Notes& notes)
{
    std::map<std::string, Zone> zones;
    // A zone's tile is stored, so it costs more than a terrain's.
    std::int64_t effort = effortForAMap / 10;
    int offTheMap = 0;
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            const Role role = roleOf(mapping, classOf(map, layer, object));
            if (role.kind != Role::Kind::Start && role.kind != Role::Kind::Zone)
                continue;
            const auto tiles = coveredTiles(map, layer, object, effort);
            if (!tiles)
                return tooManyShapes(layer);
            if (tiles->empty()) {
                ++offTheMap;
                continue;
            }
            const auto [name, side] = zoneFor(map, layer, object, role);
            zones.try_emplace(name, Zone{side, {}}).first->second.tiles.insert(tiles->begin(), tiles->end());
        }
    }
    for (const auto& [name, zone] : zones) {
        FieldValues& values = zonesOf(encounter)[name].values;
        values.insert_or_assign("tiles", std::vector(zone.tiles.begin(), zone.tiles.end()));
        if (!zone.startFor.empty())
            values.insert_or_assign("startFor", zone.startFor);
    }
    if (zonesOf(encounter).size() > limits::entries)
        return failure(fmt::format("found {} zones; the limit is {}", zonesOf(encounter).size(), limits::entries));
    if (offTheMap > 0)
        notes.push_back(fmt::format("Zones and start tiles outside the map: {}", offTheMap));
    return {};
}

void dropZonesNoLongerMapped(const Map& map, const Mapping& before, const Mapping& now, Encounter& encounter)
{
    Encounter old;
    Encounter kept;
    Notes unused;
    if (!importZones(map, before, old, unused) || !importZones(map, now, kept, unused))
        return;
    for (const auto& [name, zone] : zonesOf(old))
        if (!zonesOf(kept).contains(name))
            zonesOf(encounter).erase(name);
}

bool hasMappedTiles(const Map& map, const Layer& layer, const Mapping& mapping)
{
    const auto isMapped = [&](const std::string& label) { return mapping.tiles.contains(label); };
    std::set<Gid> numbered;
    for (const auto& [name, terrain] : mapping.tiles)
        if (const std::optional<Gid> gid = gidCalled(map, name))
            numbered.insert(*gid);
    return !mapping.tiles.empty() && std::ranges::any_of(layer.cells, [&](Gid gid) {
        return numbered.contains(withoutFlips(gid)) || (hasShapes(map, gid) && mapping.tiles.contains(collisionShapes))
            || std::ranges::any_of(labelsOf(map, gid), isMapped);
    });
}

void noteCollisionShapes(const Map& map, const Mapping& mapping, Notes& notes)
{
    if (tileClassesIn(map).contains(collisionShapes))
        notes.emplace_back(mapping.tiles.contains(collisionShapes)
                               ? "Any collision shape too small to lie between the centres of two tiles"
                               : "The collision shapes of tiles, which the tile class (collision) maps");
}

void noteUnusedParts(const Map& map, const Mapping& mapping, Notes& notes)
{
    std::set<std::size_t> mapped;
    for (const auto& [name, terrain] : mapping.layers)
        for (const std::size_t index : layersNamed(map, name))
            mapped.insert(index);
    const std::set<const Object*> routes = Routes(map).walkedUnder(mapping);
    const auto isSolid = [&](const Object& object) {
        return mapping.tiles.contains(collisionShapes) && hasShapes(map, object.gid);
    };
    noteCollisionShapes(map, mapping, notes);
    Counts objects;
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        const bool givesTerrain = mapped.contains(index) || hasMappedTiles(map, layer, mapping);
        const auto lost = mapped.contains(index)
            ? std::ranges::count(landedCells(map, layer), 0U) - std::ranges::count(layer.cells, 0U, withoutFlips)
            : 0;
        if (layer.kind != Layer::Kind::Objects && !givesTerrain && map.format != Format::UniversalVtt)
            notes.push_back(fmt::format("Layer {}: it gives no terrain", inQuotes(layer.path)));
        else if (lost > 0)
            notes.push_back(
                fmt::format("Tiles that the offset of layer {} moves off the map: {}", inQuotes(layer.path), lost));
        for (const Object& object : layer.objects)
            if (const std::string name = classOf(map, layer, object); (!givesTerrain || object.shape == Shape::Text)
                && !routes.contains(&object) && !isSolid(object)
                && roleOf(mapping, map, layer, object).kind == Role::Kind::Ignored)
                ++objects[roleOf(mapping, name).kind == Role::Kind::Unit ? name + " (lines)" : name];
    }
    for (const auto& [name, count] : objects)
        notes.push_back(fmt::format("{} of class {}", counted(count, "object"), inQuotes(name)));
}

void noteIdleChoices(const Map& map, const Mapping& mapping, Notes& notes)
{
    const auto note = [&](const Choices& choices, const Counts& present, std::string_view noun) {
        for (const auto& [name, choice] : choices)
            if (!present.contains(name))
                notes.push_back(fmt::format("The mapping of class {}: no {} has it", inQuotes(name), noun));
    };
    if (!mapping.tiles.empty())
        note(mapping.tiles, tileNamesIn(map), "tile");
    note(mapping.objects, objectClassesIn(map), "object");
}

Result<Imported> importAllButUnits(const Map& map, Link link, Tile shift, Encounter encounter)
{
    Notes notes = map.notes;
    const TileMap painted = reliefPaintedOn(reliefPaintedOn(encounter.map, linkOf(encounter).mapping), link.mapping);
    const std::vector<Owner> known = entriesIn(encounter, Catalog::Terrain);
    const Result<void> done = importTerrain(map, link.mapping, encounter)
                                  .map([&] { layPaintedRelief(painted, shift, encounter.map, notes); })
                                  .and_then([&] { return importRelief(map, link.mapping, encounter.map, notes); })
                                  .and_then([&] { return importZones(map, link.mapping, encounter, notes); });
    if (!done)
        return tl::make_unexpected(done.error());
    std::vector<Owner> added = entriesIn(encounter, Catalog::Terrain);
    std::erase_if(added, [&](const Owner& terrain) { return std::ranges::count(known, terrain) > 0; });
    dropWhatRulesLack(encounter, added, notes);
    noteIdleChoices(map, link.mapping, notes);
    noteUnusedParts(map, link.mapping, notes);
    link.origin = map.origin;
    link.level = map.level;
    setLink(encounter, link);
    return Imported{std::move(encounter), std::move(notes)};
}

// The same on hexes, whose grid changes with the origin.
void shiftPlacements(Encounter& encounter, Tile shift)
{
    const auto shiftAll = [&](FieldValues& values, const char* key) {
        if (const auto tiles = values.find(key); tiles != values.end())
            for (Tile& tile : std::get<std::vector<Tile>>(tiles->second))
                tile = clampedOrigin(tile) + shift;
    };
    for (UnitEntry& unit : encounter.units)
        if (const std::optional<Tile> at = positionOf(encounter, unit))
            unit.settings.values.insert_or_assign("at", clampedOrigin(*at) + shift);
    for (Settings* settings : allUnitSettings(encounter))
        shiftAll(settings->values, "patrol");
    for (auto& [name, zone] : zonesOf(encounter))
        shiftAll(zone.values, "tiles");
}

} // namespace

Encounter rulesOf(Encounter encounter)
{
    encounter.map = {};
    encounter.units.clear();
    for (const CatalogInfo& info : catalogInfos)
        if (!info.isShared)
            entriesOf(encounter, Owner::ofEntry(info.catalog, {})).clear();
    for (const char* key : {"name", "description", "rules.objective", "map.grid"})
        encounter.settings.values.erase(key);
    setLink(encounter, {});
    return encounter;
}

Result<Imported> importMap(const Map& map, const Link& link, Encounter base, const Entries& stock)
{
    base.units.clear();
    Result<Imported> imported = reloadMap(map, link, std::move(base));
    if (!imported)
        return imported;
    const Result<std::vector<ObjectUnit>> units = importUnits(map, link, stock, imported->encounter, imported->ignored);
    if (!units)
        return tl::make_unexpected(units.error());
    Ledger ledger;
    for (const ObjectUnit& read : *units)
        ledger.emplace(read.key, Agreed{factsAsImported(map, read), factsOf(map, read)});
    setLedger(imported->encounter.settings.values, ledgerKey, ledger);
    noteUnevenAi(*imported);
    return imported;
}

void noteUnevenAi(Imported& imported)
{
    std::erase(imported.ignored, imported.unevenAi);
    imported.unevenAi = unevenAiText(imported.encounter);
    if (!imported.unevenAi.empty())
        imported.ignored.insert(imported.ignored.begin(), imported.unevenAi);
}

Result<Imported> reloadMap(const Map& map, const Link& link, Encounter encounter)
{
    const Link before = linkOf(encounter);
    const Tile shift = before.file.empty() ? Tile{} : before.origin - map.origin;
    if (shift != Tile{})
        shiftPlacements(encounter, shift);
    if (before.mapping.objects != link.mapping.objects)
        dropZonesNoLongerMapped(map, before.mapping, link.mapping, encounter);
    return importAllButUnits(map, link, shift, std::move(encounter));
}

std::vector<std::string> strandedUnits(const Encounter& encounter)
{
    const Legend legend = legendOf(encounter);
    std::vector<std::string> ids;
    for (const UnitEntry& unit : encounter.units) {
        const UnitSpec spec = resolve(encounter, unit);
        const Gait gait = gaitOf(spec.mobility, legend);
        const auto isBarred = [&](Tile tile) {
            const auto terrain = static_cast<std::size_t>(&legend.at(encounter.map, tile) - legend.all().data());
            return !encounter.map.contains(tile) || gait.costs[terrain] == 0;
        };
        const int spare = latticeOf(encounter).isHex() ? 0 : gait.size - 1;
        const Tile at = clampedOrigin(spec.at);
        if (positionOf(encounter, unit) && std::ranges::any_of(filledTiles({at, at + Tile{spare, spare}}), isBarred))
            ids.push_back(unit.id);
    }
    return ids;
}

} // namespace sandtable::tiled
