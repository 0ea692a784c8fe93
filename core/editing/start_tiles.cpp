#include "core/editing/start_tiles.h"

#include "core/editing/unit_edits.h"
#include "core/model/owner.h"

#include <algorithm>
#include <set>

namespace sandtable {

std::vector<StartTile> freeStartTiles(const Encounter& encounter)
{
    const Legend legend = legendOf(encounter);
    std::set<Tile> taken;
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Region> filled = footprintOf(encounter, unit);
            filled && encounter.map.contains(filled->first))
            std::ranges::copy(filledTiles(*filled), std::inserter(taken, taken.end()));
    std::vector<StartTile> tiles;
    for (ZoneSpec& zone : resolveEntries(encounter, Catalog::Zones, zoneFields())) {
        std::ranges::sort(zone.tiles, {}, [](Tile tile) { return std::pair(tile.y, tile.x); });
        for (const Tile tile : zone.tiles)
            if (!zone.startFor.empty() && !legend.at(encounter.map, tile).blocksMovement && taken.insert(tile).second)
                tiles.push_back({tile, zone.startFor});
    }
    return tiles;
}

bool hasUnfilledStart(const Encounter& encounter)
{
    std::set<std::string> sides;
    for (const UnitEntry& unit : encounter.units)
        if (const Value* side = writtenValue(encounter, unit, "side"))
            sides.insert(toText(*side));
    return std::ranges::any_of(freeStartTiles(encounter),
                               [&](const StartTile& tile) { return !sides.contains(tile.side); });
}

bool fillStartTile(Encounter& encounter, const StartTile& tile, const std::string& type)
{
    const Settings& settings = settingsOf(encounter, findType(encounter, type).value());
    return addUnit(encounter, unitOfType(type, settings, tile.side), tile.at).has_value();
}

} // namespace sandtable
