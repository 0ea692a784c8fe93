#include "core/lab/design/freedoms.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/grid/shapes.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

tl::unexpected<Diagnostic> noneCalled(std::string_view name, std::string_view wanted,
                                      std::span<const std::string> known)
{
    return failure(foundButAllowed(inQuotes(name), std::string(wanted) + suggestion(name, known)));
}

std::optional<Tile> tileIn(std::string_view text)
{
    const std::vector<std::string> parts = splitAt(text, ',');
    const std::optional<int> x = parts.size() == 2 ? parseWhole<int>(parts.front()) : std::nullopt;
    const std::optional<int> y = parts.size() == 2 ? parseWhole<int>(parts.back()) : std::nullopt;
    return x && y ? std::optional(Tile{*x, *y}) : std::nullopt;
}

Result<std::vector<Tile>> tilesOfPlace(const Scenario& scenario, const std::string& place)
{
    const std::vector<Zone>& zones = scenario.plot().zones;
    const auto names = collected(zones, [](const Zone& zone) { return zone.spec.name; });
    if (const auto name = std::ranges::find(names, place); name != names.end())
        return zones[static_cast<std::size_t>(name - names.begin())].spec.tiles;
    const std::size_t colon = place.find(':');
    const std::optional<Tile> first = tileIn(place.substr(0, colon));
    const std::optional<Tile> last = colon == std::string::npos ? first : tileIn(place.substr(colon + 1));
    if (!first || !last)
        return noneCalled(place, "a zone's name, a tile such as 3,4, or a rectangle such as 3,4:6,9", names);
    const TileMap& map = scenario.source().map;
    if (!map.contains(*first) || !map.contains(*last))
        return failure(foundButAllowed(
            inQuotes(place), fmt::format("tiles of the map, from 0,0 to {},{}", map.width() - 1, map.height() - 1)));
    return filledTiles(Region::spanning(*first, *last));
}

Result<std::vector<Tile>> tilesOfPlaces(const Scenario& scenario, std::string_view places)
{
    // A zone's own name may have a plus in it.
    if (Result<std::vector<Tile>> whole = tilesOfPlace(scenario, std::string(trimmed(places))))
        return whole;
    std::set<Tile> all;
    for (const std::string& place : splitAt(places, '+')) {
        const Result<std::vector<Tile>> tiles = tilesOfPlace(scenario, place);
        if (!tiles)
            return tl::make_unexpected(tiles.error());
        all.insert(tiles->begin(), tiles->end());
    }
    return std::vector(all.begin(), all.end());
}

} // namespace

Result<FreeSide> freeSide(const Scenario& scenario, const std::string& side, std::string_view places)
{
    if (!scenario.findSide(side))
        return noneCalled(side, "a side that has units",
                          collected(scenario.sideIds(), [&](SideId id) { return scenario.sideName(id); }));
    return tilesOfPlaces(scenario, places).map([&](const std::vector<Tile>& tiles) { return FreeSide{side, tiles}; });
}

Result<FreeCount> freeCount(const Scenario& scenario, const std::string& type, std::string_view range)
{
    const std::optional<Owner> owner = findType(scenario.source(), type);
    if (!owner)
        return noneCalled(type, "a unit type", collected(typesIn(scenario.source()), &Owner::name));
    const std::vector<std::string> ends = splitAt(range, ':');
    const auto endAt = [&](std::size_t place) {
        return ends.size() == 2 ? parseWhole<int>(ends[place]).value_or(-1) : -1;
    };
    FreeCount count{type, std::min(endAt(0), endAt(1)), std::max(endAt(0), endAt(1))};
    const std::size_t present = unitsCountedAs(scenario, type).size();
    const std::size_t room = limits::units - scenario.source().units.size() + present;
    if (count.least < 0 || std::cmp_greater(count.most, room))
        return failure(foundButAllowed(inQuotes(range), fmt::format("FROM:TO, two whole numbers from 0 to {}", room)));
    // Each teller has luck of its own, for which the story would have to be played anew.
    if (std::cmp_greater(count.most, present) && settingsOf(scenario.source(), *owner).values.contains("story.file"))
        return failure(fmt::format("units of {} tell a story, so they can be removed but not added; there are {}",
                                   inQuotes(type), present));
    return count;
}

Result<Dial> freeWave(const Scenario& scenario, const std::string& wave, std::string_view range)
{
    const auto names = collected(scenario.plot().waves, [](const Wave& one) { return one.spec.name; });
    if (!isAmong(names, wave))
        return noneCalled(wave, "the name of a wave", names);
    return parseDial(scenario.source(),
                     fmt::format("waves.{}.{}={}", wave, scenario.isRealTime() ? "seconds" : "rounds", range));
}

Result<FreeGround> freeGround(const Scenario& scenario, std::string_view places, std::string_view terrains)
{
    const Legend& legend = scenario.grid().legend();
    std::string glyphs;
    for (const std::string& name : splitAt(terrains, ',')) {
        const auto terrain = std::ranges::find(legend.all(), name, &Terrain::name);
        if (terrain == legend.all().end())
            return noneCalled(name, "the name of a terrain", collected(legend.all(), &Terrain::name));
        glyphs += terrain->glyph;
    }
    if (glyphs.empty()) {
        glyphs = {floorGlyph, wallGlyph};
        for (const Terrain& terrain : legend.usersOwn())
            glyphs.append(givesCover(terrain) ? 1 : 0, terrain.glyph);
    }
    return tilesOfPlaces(scenario, places).and_then([&](const std::vector<Tile>& tiles) -> Result<FreeGround> {
        if (tiles.empty())
            return failure("it needs the tiles that may change: a zone's name, or a rectangle such as 3,4:6,9");
        return FreeGround{tiles, glyphs};
    });
}

std::vector<UnitId> unitsCountedAs(const Scenario& scenario, std::string_view type)
{
    std::vector<UnitId> units;
    std::ranges::copy_if(scenario.unitIds(), std::back_inserter(units), [&](UnitId id) {
        return scenario.unit(id).spec.type == type && !scenario.unit(id).summonedBy;
    });
    const auto isThePartys = [&](UnitId id) { return scenario.unit(id).side == scenario.party(); };
    if (!std::ranges::all_of(units, isThePartys))
        std::erase_if(units, isThePartys);
    return units;
}

bool givesCover(const Terrain& terrain)
{
    return terrain.shields != Cover::None || (terrain.cover > 0 && !terrain.blocksMovement);
}

} // namespace sandtable
