#include "core/editing/clip.h"

#include "core/editing/map_edits.h"
#include "core/model/owner.h"

#include <algorithm>

namespace sandtable {
namespace {

Encounter pieceOf(const Encounter& encounter, Region region, const UnitIds& ids)
{
    Encounter piece = blankEncounter(region.width(), region.height(), false);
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

} // namespace

Clip copyRegion(const Encounter& encounter, Region region)
{
    Encounter piece = pieceOf(encounter, region, unitsIn(encounter, region));
    for (const Tile tile : filledTiles(region))
        piece.map.glyphAt(tile - region.first) = encounter.map.glyphAt(tile);
    for (const Owner& owner : entriesIn(encounter, Catalog::Terrain))
        entriesOf(piece, Owner::ofEntry(Catalog::Terrain, {})).emplace(owner.name, settingsOf(encounter, owner));
    return {std::move(piece), true};
}

Clip copyUnits(const Encounter& encounter, const UnitIds& ids)
{
    std::optional<Region> bounds;
    for (const UnitEntry& unit : encounter.units) {
        const std::optional<Tile> at = positionOf(encounter, unit);
        if (!at || !encounter.map.contains(*at) || std::ranges::find(ids, unit.id) == ids.end())
            continue;
        const Region sofar = bounds.value_or(Region{*at, *at});
        bounds = Region{Region::spanning(sofar.first, *at).first, Region::spanning(sofar.last, *at).last};
    }
    return {pieceOf(encounter, bounds.value_or(Region{}), ids), false};
}

UnitIds paste(Encounter& encounter, const Clip& clip, Tile at)
{
    const Encounter& piece = clip.piece;
    const Region whole{{}, {piece.map.width() - 1, piece.map.height() - 1}};
    if (clip.hasTerrain) {
        bringTerrain(encounter, piece);
        removeUnits(encounter, unitsIn(encounter, {at, at + whole.last}));
        for (const Tile tile : filledTiles(whole))
            if (encounter.map.contains(at + tile))
                encounter.map.glyphAt(at + tile) = piece.map.glyphAt(tile);
    }
    UnitIds added;
    for (UnitEntry unit : piece.units) {
        shiftRoute(unit.settings, at);
        const Tile tile = at + clampedTo(piece.map, positionOf(piece, unit).value_or(Tile{}));
        if (!isFree(encounter, tile))
            continue;
        if (const Settings* type = typeOf(piece, unit); type != nullptr && typeOf(encounter, unit) == nullptr)
            addType(encounter, unit.type, *type);
        if (const std::optional<std::string> id = addUnit(encounter, unit, tile))
            added.push_back(*id);
    }
    return added;
}

} // namespace sandtable
