#include "app/cli/links.h"
#include "app/cli/types_file.h"
#include "core/base/strings.h"
#include "core/editing/map_edits.h"
#include "core/editing/start_tiles.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/maps/map_file.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/tile_numbers.h"
#include "core/exchange/tiled/unit_import.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/text/file_writing.h"
#include "core/model/board.h"
#include "core/model/owner.h"

#include <functional>
#include <iostream>

namespace sandtable::cli {
namespace {

InputFiles joined(std::initializer_list<InputFiles> lists)
{
    InputFiles all;
    for (const InputFiles& list : lists)
        all.insert(all.end(), list.begin(), list.end());
    return all;
}

Result<void> assign(const std::vector<std::string>& assignments, const std::string& option, tiled::Choices& choices)
{
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.rfind('=');
        if (equals == std::string::npos || equals + 1 == assignment.size())
            return tl::make_unexpected(errorAt(option, foundButAllowed(inQuotes(assignment), "NAME=VALUE")));
        choices[assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    return {};
}

Result<tiled::Mapping> mappingFor(const tiled::Map& map, const Encounter& base, const TiledArguments& given)
{
    tiled::Mapping mapping = tiled::guessMapping(map, base, tiled::typesOnOffer(base));
    // Once a layer is named, the terrain is exactly what was asked for.
    if (!given.walls.empty() || !given.layers.empty()) {
        mapping.layers.clear();
        mapping.tiles.clear();
        std::erase_if(mapping.objects, [](const auto& choice) { return choice.second.starts_with("terrain:"); });
    }
    for (const std::string& layer : given.walls)
        mapping.layers[layer] = "wall";
    for (const std::string& tileClass : given.floorClasses)
        mapping.tiles[tileClass] = tiled::noTerrain;
    return assign(given.layers, "--layer", mapping.layers)
        .and_then([&] { return assign(given.tiles, "--tile", mapping.tiles); })
        .and_then([&] { return assign(given.objects, "--object", mapping.objects); })
        .map([&] { return mapping; });
}

Result<void> fill(tiled::Imported& imported, const std::vector<std::string>& types)
{
    Encounter& encounter = imported.encounter;
    const std::vector<StartTile> tiles = freeStartTiles(encounter);
    for (std::size_t index = 0; index < types.size(); ++index) {
        const std::string type(trimmed(types[index]));
        if (type.empty())
            return tl::make_unexpected(errorAt("--fill", foundButAllowed("an empty name", "names of unit types")));
        if (Result<void> provided = tiled::provideType(encounter, type, {}, imported.ignored); !provided)
            return provided;
        if (index >= tiles.size() || !fillStartTile(encounter, tiles[index], type))
            return tl::make_unexpected(errorAt("--fill",
                                               "found " + counted(std::ssize(types), "type")
                                                   + ", but the start tiles have room for " + std::to_string(index)));
    }
    tiled::noteUnevenAi(imported);
    return {};
}

Result<void> placeUnit(tiled::Imported& imported, const std::string& order)
{
    Encounter& encounter = imported.encounter;
    const std::size_t equals = std::min(order.rfind('='), order.size());
    const tiled::Role role = tiled::parseRole("unit:" + order.substr(0, equals)).value_or(tiled::Role{});
    const std::optional<Value> at =
        parseValue(*findField(unitFields(), "at"), order.substr(std::min(equals + 1, order.size())));
    if (role.type.empty() || !at)
        return tl::make_unexpected(
            errorAt("--place", foundButAllowed(inQuotes(order), "SIDE:TYPE=X,Y, as in party:knight=2,3")));
    if (Result<void> provided = tiled::provideType(encounter, role.type, {}, imported.ignored); !provided)
        return provided;
    const Entries types = tiled::typesOnOffer(encounter);
    if (!addUnit(encounter, unitOfType(role.type, types.at(role.type), role.name), std::get<Tile>(*at)))
        return tl::make_unexpected(
            errorAt("--place", foundButAllowed(inQuotes(order), "a free tile of the map, which it can stand on")));
    tiled::noteUnevenAi(imported);
    return {};
}

// Where nothing gave any terrain, the numbers are all that a mapping has to go by.
void offerNamelessTiles(const tiled::Map& map, const tiled::Mapping& mapping)
{
    constexpr std::size_t mostListed = 24;
    std::vector<tiled::NumberedTile> tiles = tiled::numberedTilesIn(map);
    std::erase_if(tiles, std::not_fn(&tiled::NumberedTile::isNameless));
    if (tiles.empty() || !mapping.layers.empty() || !mapping.tiles.empty())
        return;
    std::ranges::sort(tiles, {}, [](const tiled::NumberedTile& tile) { return std::pair(-tile.count, tile.gid); });
    std::cout << "These tiles have no class, and are floor. Map one by its number, as in --tile "
              << inQuotes(tiles.back().name + "=water") << ":\n";
    for (const tiled::NumberedTile& tile : std::span(tiles).first(std::min(mostListed, tiles.size())))
        std::cout << "  " << excerpt(tile.name) << " on " << counted(tile.count, "cell") << '\n';
    if (tiles.size() > mostListed)
        std::cout << "  and " << tiles.size() - mostListed << " more\n";
}

ExitStatus importCommand(const Arguments& arguments)
{
    const TiledArguments& given = arguments.tiled;
    const std::optional<Encounter> into = given.into.empty() ? Encounter{} : readUnchecked(given.into);
    if (!into)
        return ExitStatus::BadInput;
    Encounter base = tiled::rulesOf(*into);
    if (given.into.empty())
        giveNewDefaults(base);
    moveLinks(base, given.into, arguments.output);

    const Result<tiled::Map> map = loadMap(arguments.file, given.level);
    if (!map)
        return refuse({map.error()}, arguments.file);
    base.settings.values["name"] = titleOfMap(*map, arguments.file);
    Result<tiled::Imported> imported = mappingFor(*map, base, given).and_then([&](const tiled::Mapping& mapping) {
        return tiled::importMap(*map, {.file = linkTo(arguments.file, arguments.output), .mapping = mapping}, base);
    });
    if (!imported)
        return refuse({imported.error()}, arguments.file);
    for (const std::string& order : given.places)
        if (const Result<void> placed = placeUnit(*imported, order); !placed)
            return refuse({placed.error()}, arguments.file);
    if (const Result<void> filled = fill(*imported, given.fill); !filled)
        return refuse({filled.error()}, arguments.file);
    if (!checkOutputs(arguments,
                      joined({filesOf(*map, arguments.file), filesOf(*into, given.into),
                              filesLinkedBy(imported->encounter, arguments.output)})))
        return ExitStatus::BadInput;
    const Result<void> written = writeTextFile(arguments.output, writeEncounter(imported->encounter));
    if (!written)
        return refuse({written.error()}, arguments.output);
    std::cout << reportOn(*imported, arguments.output, arguments.json);
    if (!arguments.json)
        offerNamelessTiles(*map, tiled::linkOf(imported->encounter).mapping);
    return ExitStatus::Done;
}

ExitStatus exportCommand(const Arguments& arguments)
{
    const std::optional<Encounter> encounter = readUnchecked(arguments.file);
    if (!encounter)
        return ExitStatus::BadInput;
    const std::string& path = arguments.output;
    const Result<ExportedPictures> pictures = exportTiledMap(
        *encounter, arguments.file, path, plainTilesetPicture(legendOf(*encounter), latticeOf(*encounter)));
    if (!pictures)
        return refuse({pictures.error()}, path);
    const std::string heights = pictures->heights.empty() ? "" : ", " + pictures->heights;
    std::cout << (arguments.json ? exportToJson(path, *pictures)
                                 : "Wrote " + path + heights + " and " + pictures->terrain + '\n');
    return ExitStatus::Done;
}

} // namespace

void addImportCommand(CommandTable& table)
{
    CLI::App& command = table.add("import", "Make an encounter of a Tiled, LDtk or Universal VTT map", importCommand);
    Arguments& arguments = table.given;
    TiledArguments& tiled = arguments.tiled;
    const auto addList = [&](const char* name, std::vector<std::string>& list, const char* form, const char* help) {
        return command.add_option(name, list, help)->type_name(form)->allow_extra_args(false);
    };
    command.add_option("MAP", arguments.file, "A Tiled map, an LDtk project or a Universal VTT map")->required();
    command.add_option("-o,--output", arguments.output, "The encounter to write")->type_name("OUT")->required();
    command.add_option("--level", tiled.level, "Of an LDtk project, as LEVEL or WORLD/LEVEL (default the first)")
        ->type_name("NAME");
    addList("--walls", tiled.walls, "LAYER",
            "A layer whose tiles are walls. Without this or --layer, terrain is guessed");
    addList("--floor-class", tiled.floorClasses, "CLASS", "Tiles of this class are not walls");
    addList("--layer", tiled.layers, "LAYER=TERRAIN", "The terrain of a layer's tiles, or height:tile for heights");
    addList("--tile", tiled.tiles, "CLASS=TERRAIN",
            "The terrain of a class of tile, or of one as TILESET#ID, in any layer");
    addList("--object", tiled.objects, "CLASS=ROLE",
            "unit:SIDE, unit:SIDE:TYPE, start:SIDE, zone, terrain:NAME, edge:KIND or ignore");
    addList("--fill", tiled.fill, "TYPE,TYPE", "Put a unit of each type on the next free start tile")->delimiter(',');
    addList("--place", tiled.places, "SIDE:TYPE=X,Y", "Put a unit on a tile");
    command.add_option("--into", tiled.into, "Take the rules, terrain and unit types of this encounter")
        ->type_name("FILE");
}

void addExportCommand(CommandTable& table)
{
    CLI::App& command = table.add("export", "Write an encounter as a Tiled map", exportCommand);
    Arguments& arguments = table.given;
    command.add_option("FILE", arguments.file, "An encounter file")->required();
    command.add_option("-o,--output", arguments.output, "The .tmx file to write")->type_name("OUT")->required();
}

} // namespace sandtable::cli
