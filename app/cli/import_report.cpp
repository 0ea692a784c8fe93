#include "app/cli/links.h"
#include "core/base/strings.h"
#include "core/editing/start_tiles.h"
#include "core/exchange/maps/map_file.h"
#include "core/model/board.h"
#include "core/scenario/validation.h"

#include <sstream>

namespace sandtable::cli {
namespace {

std::string describe(const tiled::Imported& imported, const std::string& path)
{
    const Encounter& encounter = imported.encounter;
    std::ostringstream text;
    std::map<std::string, int> sides;
    for (const UnitEntry& unit : encounter.units)
        ++sides[resolve(encounter, unit).side];
    text << path << ": " << encounter.map.width() << " x " << encounter.map.height()
         << (latticeOf(encounter).isHex() ? " hexes" : " tiles");
    for (const auto& [side, count] : sides)
        text << ", " << counted(count, "unit") << " of " << excerpt(side);
    text << ", " << counted(std::ssize(freeStartTiles(encounter)), "free start tile") << '\n';

    const tiled::Mapping mapping = tiled::linkOf(encounter).mapping;
    for (const auto& [noun, choices] :
         {std::pair{"Layer ", &mapping.layers}, {"Tiles ", &mapping.tiles}, {"Objects ", &mapping.objects}})
        for (const auto& [name, choice] : *choices)
            text << "  " << noun << inQuotes(name) << " = " << excerpt(choice) << '\n';
    if (!imported.ignored.empty())
        text << "Ignored or missing:\n";
    for (const std::string& line : imported.ignored)
        text << "  " << line << '\n';
    return text.str();
}

} // namespace

std::string reportOn(const tiled::Imported& imported, const std::string& path, bool asJson)
{
    Diagnostics problems = validate(imported.encounter);
    std::string report = asJson ? toJson(imported, problems) : describe(imported, path);
    for (Diagnostic& problem : problems) {
        problem.severity = Severity::Warning;
        problem.message = "unfinished: " + problem.message;
    }
    if (hasUnfilledStart(imported.encounter))
        problems.push_back(warningAt({}, "a side has start tiles and no units; import --fill TYPE,TYPE places some"));
    else if (imported.encounter.units.empty())
        problems.push_back(warningAt({}, "there are no units; import --place SIDE:TYPE=X,Y puts one on a tile"));
    if (!imported.unevenAi.empty())
        problems.push_back(warningAt({}, imported.unevenAi));
    attributeTo(problems, path);
    complain(problems);
    return report;
}

} // namespace sandtable::cli
