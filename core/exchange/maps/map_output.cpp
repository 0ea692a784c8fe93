#include "core/editing/start_tiles.h"
#include "core/exchange/maps/map_file.h"
#include "core/files/text/json.h"
#include "core/model/board.h"

namespace sandtable {

std::string toJson(const tiled::Imported& imported, const Diagnostics& problems)
{
    const Encounter& encounter = imported.encounter;
    const tiled::Mapping mapping = tiled::linkOf(encounter).mapping;
    std::map<std::string, int> units;
    for (const UnitEntry& unit : encounter.units)
        ++units[resolve(encounter, unit).side];
    OutJson toMend = OutJson::array();
    for (const Diagnostic& problem : problems)
        toMend.push_back({{"path", problem.path}, {"message", problem.message}});
    OutJson json{{"grid", nameOf(latticeOf(encounter).kind())},
                 {"width", encounter.map.width()},
                 {"height", encounter.map.height()},
                 {"units", units},
                 {"freeStartTiles", freeStartTiles(encounter).size()},
                 {"stranded", tiled::strandedUnits(encounter)},
                 {"layers", mapping.layers},
                 {"tiles", mapping.tiles},
                 {"objects", mapping.objects},
                 {"ignored", imported.ignored},
                 {"problems", toMend}};
    if (const std::string level = tiled::linkOf(encounter).level; !level.empty())
        json["level"] = level;
    return dumped(json) + '\n';
}

std::string exportToJson(const std::string& mapPath, const ExportedPictures& pictures)
{
    OutJson json{{"map", mapPath}, {"picture", pictures.terrain}};
    if (!pictures.heights.empty())
        json["heightsPicture"] = pictures.heights;
    return dumped(json) + '\n';
}

} // namespace sandtable
