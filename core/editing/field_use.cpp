#include "core/editing/field_use.h"

#include "core/model/board.h"

#include <algorithm>

namespace sandtable {
namespace {

bool isAnyOf(std::string_view key, std::initializer_list<std::string_view> keys)
{
    return std::ranges::find(keys, key) != keys.end();
}

bool isWrittenFor(const Encounter& encounter, const Owner& like, std::string_view key)
{
    return isWrittenForAny(encounter, like, *fieldOf(encounter, like, key));
}

// By the text alone, since the encounter may not compile.
bool mentionsFacing(const Encounter& encounter)
{
    const auto mentionsIt = [](const FieldValues::value_type& entry) {
        const bool mayHoldFormulas = !std::holds_alternative<std::vector<Tile>>(entry.second);
        const std::string text = mayHoldFormulas ? toText(entry.second) : "";
        return std::ranges::any_of(std::array{".inFront", ".atSide", ".behind"},
                                   [&](const char* name) { return text.find(name) != std::string::npos; });
    };
    return std::ranges::any_of(allOwners(encounter), [&](const Owner& owner) {
        return owner.kind != Owner::Kind::Unit && std::ranges::any_of(settingsOf(encounter, owner).values, mentionsIt);
    });
}

// Empty for a field that is not about the board.
std::optional<bool> boardCallsFor(const Encounter& encounter, const Owner& like, std::string_view key)
{
    const Owner terrain = Owner::ofEntry(Catalog::Terrain, {});
    if (key == "map.grid")
        return true;
    if (isAnyOf(key,
                {"climb", "jump", "tall", "above", "rules.climbCost", "rules.meleeHeight", "rules.fallDamage",
                 "rules.wallHeight"}))
        return !encounter.map.heights.empty();
    if (isAnyOf(key,
                {"shields", "shield", "rules.halfCover", "rules.fullCover", "rules.coverFromWalls", "rules.leanOut"}))
        return hasCover(encounter);
    if (key == "rules.vaultCost")
        return std::ranges::any_of(encounter.map.edges,
                                   [](const auto& edge) { return edge.second == EdgeKind::LowWall; });
    if (isAnyOf(key, {"holdsZone", "ignoresZones"}))
        return resolve(encounter).rules.board.zonesOfControl;
    if (key == "rules.zonesOfControl")
        return latticeOf(encounter).isHex();
    if (isAnyOf(key, {"from", "rules.facing"}))
        return resolve(encounter).rules.board.facing != FacingRule::ByStep || mentionsFacing(encounter);
    if (key == "movementType")
        return isWrittenFor(encounter, terrain, "costs");
    if (key == "costs" && like.kind == terrain.kind && like.catalog == terrain.catalog)
        return isWrittenFor(encounter, Owner::ofType({}), "movementType");
    return key == "terrainCosts" ? std::optional(false) : std::nullopt;
}

} // namespace

bool isWrittenForAny(const Encounter& encounter, const Owner& like, const FieldInfo& field)
{
    const auto sortOf = [](const Owner& owner) {
        return std::pair(owner.kind == Owner::Kind::Unit ? Owner::Kind::UnitType : owner.kind, owner.catalog);
    };
    return std::ranges::any_of(allOwners(encounter), [&](const Owner& owner) {
        return sortOf(owner) == sortOf(like) && settingsOf(encounter, owner).values.contains(field.key);
    });
}

bool isInPlay(const Encounter& encounter, const Owner& like, const FieldInfo& field)
{
    if (field.version == 1 || isWrittenForAny(encounter, like, field))
        return true;
    const std::optional<Catalog> named = catalogNamedAs(field.refers);
    return boardCallsFor(encounter, like, field.key).value_or(named && !entriesIn(encounter, *named).empty());
}

bool suitsGrid(const Encounter& encounter, const FieldInfo& field)
{
    return !isAnyOf(field.key, {"size", "rules.diagonals", "rules.distance", "rules.solidDiagonals", "rules.leanOut"})
        || !latticeOf(encounter).isHex();
}

bool hasCover(const Encounter& encounter)
{
    const auto shields = [](const Terrain& terrain) { return terrain.shields != Cover::None; };
    return !encounter.map.edges.empty() || std::ranges::any_of(legendOf(encounter).all(), shields)
        || resolve(encounter).rules.board.coverFromWalls;
}

std::optional<Catalog> catalogNamedAs(Refers refers)
{
    const auto info = std::ranges::find(catalogInfos, refers, &CatalogInfo::namedAs);
    return refers != Refers::Nothing && info != catalogInfos.end() ? std::optional(info->catalog) : std::nullopt;
}

} // namespace sandtable
