#include "core/editing/unit_edits.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/entry_edits.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <algorithm>

namespace sandtable {
namespace {

// "orc" if it is free, else the first free one of "orc-2", "orc-3"...; "orc-2" counts on from "orc".
template <typename IsTaken>
std::string firstFree(std::string wanted, char separator, IsTaken isTaken)
{
    if (!isTaken(wanted))
        return wanted;
    const std::size_t last = wanted.rfind(separator);
    if (last != std::string::npos && parseWhole<unsigned>(std::string_view(wanted).substr(last + 1)))
        wanted.resize(last);
    for (int number = 2;; ++number)
        if (std::string numbered = wanted + separator + std::to_string(number); !isTaken(numbered))
            return numbered;
}

const std::string* writtenName(const Encounter& encounter, const UnitEntry& unit)
{
    return std::get_if<std::string>(writtenValue(encounter, unit, "name"));
}

std::optional<Tile> nearestFreeTile(const Encounter& encounter, Tile wanted)
{
    const Tile start = clampedTo(encounter.map, wanted);
    for (int radius = 0; radius < encounter.map.width() + encounter.map.height(); ++radius)
        for (int across = radius; across >= -radius; --across)
            for (const int down : {radius - std::abs(across), std::abs(across) - radius})
                if (const Tile tile = start + Tile{across, down}; isFree(encounter, tile))
                    return tile;
    return std::nullopt;
}

// Positions far off the map are kept as they are, where adding could overflow.
bool isNearTheMap(Tile tile)
{
    constexpr int far = 1'000'000;
    return Region{{-far, -far}, {far, far}}.contains(tile);
}

} // namespace

std::optional<Tile> positionOf(const Encounter& encounter, const UnitEntry& unit)
{
    const Tile* at = std::get_if<Tile>(writtenValue(encounter, unit, "at"));
    return at != nullptr ? std::optional(*at) : std::nullopt;
}

UnitIds unitsIn(const Encounter& encounter, Region region)
{
    UnitIds ids;
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Tile> at = positionOf(encounter, unit); at && region.contains(*at))
            ids.push_back(unit.id);
    return ids;
}

bool isFree(const Encounter& encounter, Tile tile, const UnitIds& leaving)
{
    return !legendOf(encounter).at(encounter.map, tile).blocksMovement
        && std::ranges::none_of(encounter.units, [&](const UnitEntry& unit) {
               return positionOf(encounter, unit) == tile && !isAmong(leaving, unit.id);
           });
}

std::optional<std::string> addUnit(Encounter& encounter, UnitEntry unit, Tile at)
{
    if (encounter.units.size() >= limits::units || !isFree(encounter, at))
        return std::nullopt;
    unit.id = firstFree(unit.id, '-', [&](const std::string& id) { return findUnit(encounter, id).has_value(); });
    unit.settings.values.insert_or_assign("at", at);
    if (const std::string* name = writtenName(encounter, unit)) {
        const std::string distinct = firstFree(*name, ' ', [&](const std::string& candidate) {
            return std::ranges::any_of(encounter.units, [&](const UnitEntry& other) {
                const std::string* taken = writtenName(encounter, other);
                return taken != nullptr && *taken == candidate;
            });
        });
        if (distinct != *name)
            unit.settings.values.insert_or_assign("name", distinct);
    }
    return encounter.units.emplace_back(std::move(unit)).id;
}

UnitEntry unitOfType(const std::string& typeName, const Settings& type, const std::string& side)
{
    UnitEntry unit{asciiLower(excerpt(typeName)), typeName, {}};
    std::ranges::replace(unit.id, ' ', '-');
    if (const auto typeSide = type.values.find("side");
        typeSide == type.values.end() || typeSide->second != Value(side))
        unit.settings.values.emplace("side", side);
    return unit;
}

UnitIds duplicateUnits(Encounter& encounter, const UnitIds& ids)
{
    UnitIds copies;
    for (const std::string& id : ids) {
        const std::optional<std::size_t> index = findUnit(encounter, id);
        if (!index || encounter.units.size() >= limits::units)
            continue;
        const UnitEntry original = encounter.units[*index];
        if (const auto tile = nearestFreeTile(encounter, positionOf(encounter, original).value_or(Tile{})))
            copies.push_back(addUnit(encounter, original, *tile).value());
    }
    return copies;
}

void removeUnits(Encounter& encounter, const UnitIds& ids)
{
    std::erase_if(encounter.units, [&](const UnitEntry& unit) { return isAmong(ids, unit.id); });
}

bool canShiftUnits(const Encounter& encounter, const UnitIds& ids, Tile offset)
{
    return std::ranges::all_of(encounter.units, [&](const UnitEntry& unit) {
        const Tile at = positionOf(encounter, unit).value_or(Tile{});
        return !isAmong(ids, unit.id) || (isNearTheMap(at) && isFree(encounter, at + offset, ids));
    });
}

void shiftUnits(Encounter& encounter, const UnitIds& ids, Tile offset)
{
    for (UnitEntry& unit : encounter.units)
        if (const Tile at = positionOf(encounter, unit).value_or(Tile{});
            offset != Tile{} && isAmong(ids, unit.id) && isNearTheMap(at))
            unit.settings.values.insert_or_assign("at", at + offset);
}

void shiftRoute(Settings& settings, Tile offset)
{
    if (const auto route = settings.values.find("patrol"); route != settings.values.end())
        for (Tile& tile : std::get<std::vector<Tile>>(route->second))
            tile = isNearTheMap(tile) ? tile + offset : tile;
}

std::optional<std::string> addType(Encounter& encounter, const std::string& name, Settings type)
{
    if (encounter.unitTypes.size() >= limits::unitTypes)
        return std::nullopt;
    std::string free =
        firstFree(name, '-', [&](const std::string& one) { return findType(encounter, one).has_value(); });
    encounter.unitTypes.emplace(free, std::move(type));
    return free;
}

void renameType(Encounter& encounter, const std::string& from, const std::string& to)
{
    renameEntry(encounter, findType(encounter, from).value(), to);
    for (UnitEntry& unit : encounter.units)
        if (unit.type == from)
            unit.type = to;
}

void removeType(Encounter& encounter, const std::string& name)
{
    const Owner owner = findType(encounter, name).value();
    // One that only replaced the rulebook's leaves its units to that.
    if (owner.inRulebook || !exists(encounter, Owner::ofType(name, true)))
        for (UnitEntry& unit : encounter.units)
            if (unit.type == name)
                retype(encounter, unit, {});
    entriesOf(encounter, owner).erase(name);
}

void retype(Encounter& encounter, UnitEntry& unit, const std::string& typeName)
{
    const Settings* old = typeOf(encounter, unit);
    unit.type = typeName;
    if (old == nullptr)
        return;
    // Changing what a unit is never changes where it stands or whom it fights for.
    for (const auto& [key, value] : old->values) {
        const Value* now = writtenValue(encounter, unit, key);
        if ((typeName.empty() || key == "side" || key == "at") && (now == nullptr || *now != value))
            unit.settings.values.emplace(key, value);
    }
}

std::optional<std::string> makeTypeOf(Encounter& encounter, UnitEntry& unit)
{
    std::optional<std::string> name = addType(encounter, unit.id.empty() ? "type" : unit.id, {});
    if (!name)
        return name;
    retype(encounter, unit, {});
    FieldValues& shared = encounter.unitTypes[*name].values;
    shared.swap(unit.settings.values);
    for (const char* particular : {"name", "at", "wounds", "actionTimer", "patrol", "facing"})
        unit.settings.values.insert(shared.extract(particular));
    unit.type = *name;
    return name;
}

} // namespace sandtable
