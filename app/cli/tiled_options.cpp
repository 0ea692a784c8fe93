#include "app/cli/tiled.h"

#include <CLI/CLI.hpp>

namespace sandtable::cli {

void describeImport(CLI::App& command, Arguments& arguments)
{
    TiledArguments& tiled = arguments.tiled;
    const auto addList = [&](const char* name, std::vector<std::string>& list, const char* form, const char* help) {
        return command.add_option(name, list, help)->type_name(form)->allow_extra_args(false);
    };
    command.add_option("MAP", arguments.file, "A .tmx or .tmj file")->required();
    command.add_option("-o,--output", arguments.output, "The encounter to write")->type_name("OUT")->required();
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

void describeReload(CLI::App& command, Arguments& arguments)
{
    command.add_option("FILE", arguments.file, "An encounter that was imported")->required();
    command.add_option("-o,--output", arguments.output, "The encounter to write, which may be FILE")
        ->type_name("OUT")
        ->required();
}

void describeExport(CLI::App& command, Arguments& arguments)
{
    command.add_option("FILE", arguments.file, "An encounter file")->required();
    command.add_option("-o,--output", arguments.output, "The .tmx file to write")->type_name("OUT")->required();
}

} // namespace sandtable::cli
