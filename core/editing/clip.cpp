#include "core/editing/clip.h"

#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "core/model/board.h"
#include "core/model/owner.h"

#include <algorithm>

namespace sandtable {
namespace {

// A zone whose two tiles are the corners of the extent.
Owner extentZone()
{
    return Owner::ofEntry(Catalog::Zones, "extent");
}

Encounter pieceOf(const Encounter& encounter, Region region, const UnitIds& ids)
{
    Encounter piece = blankEncounter(region.width(), region.height(), false);
    setField(piece, {}, "map.grid", std::string(nameOf(layoutAfter(latticeOf(encounter), region.first))));
    for (const UnitEntry& unit : encounter.units) {
        const std::optional<Tile> at = positionOf(encounter, unit);
        if (!at || !region.contains(*at) || std::ranges::find(ids, unit.id) == ids.end())
            continue;
        piece.units.emplace_back(unit).settings.values.insert_or_assign("at", *at - region.first);
        shiftRoute(piece.units.back().settings, Tile{} - region.first);
        if (const Settings* type = typeOf(encounter, unit))
            piece.unitTypes.emplace(unit.type, *type);
    }
    return piece;
}

// A glyph that the encounter already uses keeps its meaning there.
void bringTerrain(Encounter& encounter, const Encounter& piece)
{
    const Legend theirs = legendOf(piece);
    for (const Terrain& terrain : theirs.usersOwn()) {
        const Owner owner = Owner::ofEntry(Catalog::Terrain, terrain.name);
        const auto usesIt = [&](const std::string& row) { return row.find(terrain.glyph) != std::string::npos; };
        if (legendOf(encounter).find(terrain.glyph) == nullptr && std::ranges::any_of(piece.map.rows, usesIt))
            entriesOf(encounter, owner).emplace(terrain.name, settingsOf(piece, owner));
    }
}

// Without the edges whose tiles would share no side on the encounter's grid.
TileMap groundToLay(const Encounter& encounter, const Encounter& piece, Shift landing)
{
    const Lattice lattice = latticeOf(encounter);
    TileMap ground = piece.map;
    std::erase_if(ground.edges, [&](const auto& entry) {
        return !lattice.sideBetween(landing(entry.first.first), landing(entry.first.second));
    });
    return ground;
}

} // namespace

Clip copyRegion(const Encounter& encounter, Region region)
{
    const Region rimmed{clampedTo(encounter.map, region.first - Tile{1, 1}),
                        clampedTo(encounter.map, region.last + Tile{1, 1})};
    Encounter piece = pieceOf(encounter, rimmed, unitsWithin(encounter, region));
    copyGround(encounter.map, region, Tile{} - rimmed.first, piece.map);
    entriesOf(piece, extentZone())[extentZone().name].values["tiles"] =
        std::vector{region.first - rimmed.first, region.last - rimmed.first};
    for (const Owner& owner : entriesIn(encounter, Catalog::Terrain))
        entriesOf(piece, Owner::ofEntry(Catalog::Terrain, {})).emplace(owner.name, settingsOf(encounter, owner));
    return {std::move(piece), true};
}

Clip copyUnits(const Encounter& encounter, const UnitIds& ids)
{
    std::optional<Region> bounds;
    for (const UnitEntry& unit : encounter.units) {
        const std::optional<Region> filled = footprintOf(encounter, unit);
        if (!filled || !encounter.map.contains(filled->first) || std::ranges::find(ids, unit.id) == ids.end())
            continue;
        const Region sofar = bounds.value_or(*filled);
        bounds = Region{Region::spanning(sofar.first, filled->first).first,
                        clampedTo(encounter.map, Region::spanning(sofar.last, filled->last).last)};
    }
    return {pieceOf(encounter, bounds.value_or(Region{}), ids), false};
}

Region extentOf(const Clip& clip)
{
    const TileMap& map = clip.piece.map;
    const std::vector<Tile> corners = exists(clip.piece, extentZone())
        ? resolveEntry(clip.piece, extentZone(), zoneFields()).tiles
        : std::vector<Tile>();
    return corners.empty() ? Region{{}, {map.width() - 1, map.height() - 1}}
                           : Region::spanning(clampedTo(map, corners.front()), clampedTo(map, corners.back()));
}

Shift landingOf(const Encounter& encounter, const Clip& clip, Tile at)
{
    return {latticeOf(clip.piece), extentOf(clip).first, latticeOf(encounter), at};
}

UnitEntry asItWouldLand(const Encounter& encounter, const Clip& clip, UnitEntry unit)
{
    if (const Settings* type = typeOf(clip.piece, unit); type != nullptr && typeOf(encounter, unit) == nullptr)
        unit.settings.values.insert(type->values.begin(), type->values.end());
    return unit;
}

UnitIds paste(Encounter& encounter, const Clip& clip, Tile at)
{
    const Encounter& piece = clip.piece;
    const Shift landing = landingOf(encounter, clip, at);
    if (clip.hasTerrain) {
        bringTerrain(encounter, piece);
        removeUnits(encounter, unitsUnder(encounter, extentOf(clip), landing));
        copyGround(groundToLay(encounter, piece, landing), extentOf(clip), landing, encounter.map);
    }
    UnitIds added;
    for (UnitEntry unit : piece.units) {
        shiftRoute(unit.settings, landing);
        const Tile tile = landing(clampedTo(piece.map, positionOf(piece, unit).value_or(Tile{})));
        if (!hasRoomFor(encounter, asItWouldLand(encounter, clip, unit), tile))
            continue;
        if (const Settings* type = typeOf(piece, unit); type != nullptr && typeOf(encounter, unit) == nullptr)
            addType(encounter, unit.type, *type);
        if (const std::optional<std::string> id = addUnit(encounter, unit, tile))
            added.push_back(*id);
    }
    return added;
}

} // namespace sandtable
