#include "core/editing/map_edits.h"

#include "core/base/lists.h"
#include "core/editing/field_edits.h"
#include "core/editing/relief_edits.h"
#include "core/editing/unit_edits.h"
#include "core/editing/variant_edits.h"
#include "core/model/board.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

TileMap floorMap(int width, int height)
{
    return {{static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(width), floorGlyph)}};
}

FieldValues newDefaults()
{
    return {{"rules.sight", std::string(nameOf(SightRule::Mutual))}, {"rules.solidDiagonals", true}};
}

bool rulebookSets(const Encounter& encounter, const std::string& key)
{
    return encounter.rulebook && encounter.rulebook->settings.values.contains(key);
}

void resizeAlone(Encounter& encounter, int width, int height, Anchor anchor)
{
    const TileMap old = std::exchange(encounter.map, floorMap(width, height));
    const Tile shift{(width - old.width()) * anchor.column / 2, (height - old.height()) * anchor.row / 2};
    copyGround(old, {{}, {old.width() - 1, old.height() - 1}}, shift, encounter.map);
    if (const Lattice lattice = latticeOf(encounter); lattice.isHex())
        setField(encounter, {}, "map.grid", std::string(nameOf(layoutAfter(lattice, shift))));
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

} // namespace

Encounter blankEncounter(int width, int height, bool walled)
{
    Encounter encounter;
    encounter.map = floorMap(width, height);
    if (walled)
        paint(encounter, borderTiles({{}, {width - 1, height - 1}}), wallGlyph);
    return encounter;
}

void giveNewDefaults(Encounter& encounter)
{
    for (const auto& [key, value] : newDefaults())
        if (!rulebookSets(encounter, key))
            encounter.settings.values.emplace(key, value);
}

void giveNewDefaults(Rulebook& rulebook)
{
    rulebook.settings.values.merge(newDefaults());
}

void yieldNewDefaults(Encounter& encounter)
{
    for (const auto& [key, value] : newDefaults())
        if (rulebookSets(encounter, key) && shownValue(encounter, {}, key) == value)
            encounter.settings.values.erase(key);
}

std::vector<Tile> paintableTiles(const Encounter& encounter, std::vector<Tile> tiles, char glyph)
{
    TileMap allowed{encounter.map.rows};
    const Legend legend = legendOf(encounter);
    const Terrain& terrain = legend.of(glyph);
    constexpr char taken = '\0';
    for (const UnitEntry& unit : terrain.blocksMovement ? encounter.units : std::span<const UnitEntry>()) {
        const std::optional<Region> filled = footprintOf(encounter, unit);
        if (!filled || !allowed.contains(filled->first)
            || !isClosedTo(resolve(encounter, unit).mobility, legend, terrain))
            continue;
        for (const Tile tile : filledTiles(*filled))
            allowed.glyphAt(clampedTo(allowed, tile)) = taken;
    }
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
    const Tile growth{width - encounter.map.width(), height - encounter.map.height()};
    const auto grown = [](int side, int by) { return std::clamp(side + by, 1, limits::mapSide); };
    editWithVariants(encounter, [&](Encounter& edited) {
        resizeAlone(edited, grown(edited.map.width(), growth.x), grown(edited.map.height(), growth.y), anchor);
    });
}

void clearRegion(Encounter& encounter, Region region)
{
    removeUnits(encounter, unitsWithin(encounter, region));
    paint(encounter, filledTiles(region), floorGlyph);
    clearRelief(encounter.map, region);
}

void eraseAlong(Encounter& encounter, const std::vector<Tile>& path)
{
    for (std::size_t index = 0; index < path.size(); ++index) {
        removeUnits(encounter, unitsIn(encounter, {path[index], path[index]}));
        if (index > 0)
            encounter.map.edges.erase(Edge::between(path[index - 1], path[index]));
    }
    paint(encounter, path, floorGlyph);
}

void copyGround(const TileMap& from, Region region, Shift shift, TileMap& to)
{
    for (const Tile tile : filledTiles(region))
        if (from.contains(tile) && to.contains(shift(tile)))
            to.glyphAt(shift(tile)) = from.glyphAt(tile);
    copyRelief(from, region, shift, to);
}

Shift heldOnMap(const Encounter& encounter, Region region, Shift wanted)
{
    const TileMap& map = encounter.map;
    const Lattice lattice = latticeOf(encounter);
    const Tile span = region.last - region.first;
    const Tile corner = clampedTo(map, clampedTo(map, wanted(region.first)) + span) - span;
    const std::vector<Tile> border = borderTiles(region);
    // Hexes that change parity stick out by half a tile, so the nearest place that fits may be one further off.
    for (const Tile nudge : {Tile{}, Tile{0, -1}, Tile{0, 1}, Tile{-1, 0}, Tile{1, 0}})
        if (const Shift shift(lattice, region.first, corner + nudge);
            std::ranges::all_of(border, [&](Tile tile) { return map.contains(shift(tile)); }))
            return shift;
    return Tile{};
}

void moveRegion(Encounter& encounter, Region region, Shift shift)
{
    const TileMap old = encounter.map;
    const UnitIds carried = unitsWithin(encounter, region);
    UnitIds covered = shift(region.first) != region.first ? unitsUnder(encounter, region, shift) : UnitIds();
    std::erase_if(covered, [&](const std::string& id) { return isAmong(carried, id); });
    removeUnits(encounter, covered);
    paint(encounter, filledTiles(region), floorGlyph);
    clearRelief(encounter.map, region);
    copyGround(old, region, shift, encounter.map);
    shiftUnits(encounter, carried, shift);
}

UnitIds unitsUnder(const Encounter& encounter, Region region, Shift shift)
{
    const Shift back = shift.back();
    const auto isCovered = [&](Tile tile) { return region.contains(back(tile)); };
    UnitIds ids;
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Region> filled = footprintOf(encounter, unit);
            filled && encounter.map.contains(filled->first) && std::ranges::any_of(filledTiles(*filled), isCovered))
            ids.push_back(unit.id);
    return ids;
}

} // namespace sandtable
