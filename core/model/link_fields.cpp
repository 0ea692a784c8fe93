#include "core/model/field_binding.h"

namespace sandtable {

std::span<const Field<EncounterSpec>> linkFields()
{
    constexpr FieldGroup linkedMap{"Linked map"};
    constexpr FieldGroup linkedSheet = inVersion2({"Linked sheet"});
    // clang-format off
    static const std::vector fields{
        field<&TiledLink::file>(linkedMap, {.key = "map.tiled.file", .label = "Map file", .max = 1000,
            .help = "The map that the terrain is reloaded from, relative to the encounter."}),
        field<&TiledLink::level>(inVersion2(linkedMap), {.key = "map.tiled.level", .label = "Level", .max = 1000,
            .help = "Which level of an LDtk project, as LEVEL or WORLD/LEVEL."}),
        field<&TiledLink::art>(linkedMap, {.key = "map.tiled.art", .label = "Use its art",
            .help = "Draw an orthogonal or hexagonal map with its own tiles, where the images are there."}),
        field<&TiledLink::origin>(linkedMap, {.key = "map.tiled.origin", .label = "Origin",
            .help = "The cell of the Tiled map that is tile 0,0 here."}),
        field<&TiledLink::layers>(linkedMap, {.key = "map.tiled.layers", .label = "Layers", .max = 1024,
            .help = "The terrain that each layer stands for, as in obstacles = wall."}),
        field<&TiledLink::tiles>(linkedMap, {.key = "map.tiled.tiles", .label = "Tile classes", .max = 1024,
            .help = "The terrain of each class of tile, whatever its layer. With none, the tile counts as empty."}),
        field<&TiledLink::objects>(linkedMap, {.key = "map.tiled.objects", .label = "Object classes", .max = 1024,
            .help = "What each class of object is: unit:SIDE, unit:SIDE:TYPE, start:SIDE, zone or terrain:NAME."}),
        field<&TiledLink::synced>(inVersion2(linkedMap), {.key = "map.tiled.synced", .label = "Last agreed", .max = 1024,
            .help = "By object, what its unit was when the two last agreed, which tells who has changed it since.",
            .isBookkeeping = true}),
        field<&SheetLink::file>(linkedSheet, {.key = "sheet.file", .label = "Sheet file", .max = 1000,
            .help = "The sheet that unit types are reloaded from, relative to this file.", .isBookkeeping = true}),
        field<&SheetLink::tab>(linkedSheet, {.key = "sheet.tab", .label = "Tab", .max = 1000,
            .help = "Which sheet of a workbook.", .isBookkeeping = true}),
        field<&SheetLink::headerRow>(linkedSheet, {.key = "sheet.headerRow", .label = "Header row", .max = 1'048'576,
            .help = "The row that names the columns. 0 is worked out.", .isBookkeeping = true}),
        field<&SheetLink::encoding>(linkedSheet, {.key = "sheet.encoding", .label = "Encoding", .max = longestName,
            .help = "Of a sheet that is not Unicode.", .isBookkeeping = true}),
        field<&SheetLink::decimalMark>(linkedSheet, {.key = "sheet.decimalMark", .label = "Decimal mark", .max = 5,
            .help = "point or comma. Empty is worked out.", .isBookkeeping = true}),
        field<&SheetLink::columns>(linkedSheet, {.key = "sheet.columns", .label = "Columns", .max = 512,
            .help = "What each column becomes, by its heading.", .isBookkeeping = true}),
        field<&SheetLink::synced>(linkedSheet, {.key = "sheet.synced", .label = "Last agreed", .max = 4096,
            .help = "By unit type, what it was when the two last agreed.", .isBookkeeping = true}),
    };
    // clang-format on
    return fields;
}

} // namespace sandtable
