#include "core/editing/map_edits.h"

#include "core/base/lists.h"
#include "core/editing/unit_edits.h"
#include "core/model/owner.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

TileMap floorMap(int width, int height)
{
    return {{static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), floorGlyph)}};
}

void copyTerrain(const TileMap& from, Region region, Tile offset, TileMap& to)
{
    for (const Tile tile : filledTiles(region))
        if (from.contains(tile) && to.contains(tile + offset))
            to.glyphAt(tile + offset) = from.glyphAt(tile);
}

} // namespace

Encounter blankEncounter(int width, int height, bool walled)
{
    Encounter encounter;
    encounter.map = floorMap(width, height);
    if (walled)
        paint(encounter, borderTiles({{}, {width - 1, height - 1}}), wallGlyph);
    return encounter;
}

std::vector<Tile> paintableTiles(const Encounter& encounter, std::vector<Tile> tiles, char glyph)
{
    TileMap allowed = encounter.map;
    const bool blocks = legendOf(encounter).of(glyph).blocksMovement;
    constexpr char taken = '\0';
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Tile> at = positionOf(encounter, unit); blocks && at && allowed.contains(*at))
            allowed.glyphAt(*at) = taken;
    std::erase_if(tiles, [&](Tile tile) { return !allowed.contains(tile) || allowed.glyphAt(tile) == taken; });
    return tiles;
}

void paint(Encounter& encounter, std::vector<Tile> tiles, char glyph)
{
    for (const Tile tile : paintableTiles(encounter, std::move(tiles), glyph))
        encounter.map.glyphAt(tile) = glyph;
}

void resize(Encounter& encounter, int width, int height, Anchor anchor)
{
    const TileMap old = std::exchange(encounter.map, floorMap(width, height));
    const Tile shift{(width - old.width()) * anchor.column / 2, (height - old.height()) * anchor.row / 2};
    copyTerrain(old, {{}, {old.width() - 1, old.height() - 1}}, shift, encounter.map);
    shiftUnits(encounter, collected(encounter.units, &UnitEntry::id), shift);
    for (Settings* settings : allUnitSettings(encounter))
        shiftRoute(*settings, shift);
    for (auto& [name, zone] : entriesOf(encounter, Owner::ofEntry(Catalog::Zones, {})))
        if (const auto tiles = zone.values.find("tiles"); tiles != zone.values.end())
            for (Tile& tile : std::get<std::vector<Tile>>(tiles->second))
                tile = tile + shift;
    if (const TiledLink link = resolve(encounter).tiled; !link.file.empty())
        encounter.settings.values["map.tiled.origin"] = clampedOrigin(link.origin) - shift;
}

void clearRegion(Encounter& encounter, Region region)
{
    removeUnits(encounter, unitsIn(encounter, region));
    paint(encounter, filledTiles(region), floorGlyph);
}

void moveRegion(Encounter& encounter, Region region, Tile offset)
{
    const TileMap old = encounter.map;
    const UnitIds carried = unitsIn(encounter, region);
    UnitIds covered = unitsIn(encounter, {region.first + offset, region.last + offset});
    std::erase_if(covered, [&](const std::string& id) { return isAmong(carried, id); });
    removeUnits(encounter, covered);
    paint(encounter, filledTiles(region), floorGlyph);
    copyTerrain(old, region, offset, encounter.map);
    shiftUnits(encounter, carried, offset);
}

} // namespace sandtable
