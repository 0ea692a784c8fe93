#include "core/editing/unit_edits.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/editing/entry_edits.h"
#include "core/editing/nearby_units.h"
#include "core/editing/variant_edits.h"
#include "core/model/board.h"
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

// Positions far off the map are kept as they are, where adding could overflow.
bool isNearTheMap(Tile tile)
{
    constexpr int far = 1'000'000;
    return Region{{-far, -far}, {far, far}}.contains(tile);
}

Region squareAt(Tile corner, int size)
{
    return {corner, corner + Tile{size - 1, size - 1}};
}

bool overlap(Region one, Region other)
{
    return one.first.x <= other.last.x && other.first.x <= one.last.x && one.first.y <= other.last.y
        && other.first.y <= one.last.y;
}

// What one unit needs to know to try many places.
class Lodging {
public:
    Lodging(const Encounter& encounter, const UnitEntry& unit, const UnitIds& leaving)
        : m_map(encounter.map)
        , m_legend(legendOf(encounter))
        , m_mobility(resolve(encounter, unit).mobility)
    {
        for (const UnitEntry& other : encounter.units)
            if (const std::optional<Region> filled = footprintOf(encounter, other);
                filled && !isAmong(leaving, other.id))
                m_taken.push_back(*filled);
    }

    bool hasRoomAt(Tile corner) const
    {
        if (!m_map.contains(corner))
            return false;
        const Region filled = squareAt(corner, m_mobility.size);
        return std::ranges::all_of(filledTiles(filled), [&](Tile tile) { return bears(filled, tile); })
            && std::ranges::none_of(m_taken, [&](Region other) { return overlap(filled, other); });
    }

private:
    bool bears(Region filled, Tile tile) const
    {
        const auto isCutOff = [&](Tile next) {
            const auto edge = m_map.edges.find({tile, next});
            return filled.contains(next) && edge != m_map.edges.end() && dividesUnits(edge->second);
        };
        return m_map.contains(tile) && !isClosedTo(m_mobility, m_legend, m_legend.at(m_map, tile))
            && !isCutOff(tile + Tile{1, 0}) && !isCutOff(tile + Tile{0, 1});
    }

    const TileMap& m_map;
    Legend m_legend;
    Mobility m_mobility;
    std::vector<Region> m_taken;
};

std::optional<Tile> nearestRoomFor(const Encounter& encounter, const UnitEntry& unit)
{
    const Lodging lodging(encounter, unit, {});
    const Lattice lattice = latticeOf(encounter);
    const Tile start = clampedTo(encounter.map, positionOf(encounter, unit).value_or(Tile{}));
    for (const Tile side : lattice.isHex() ? lattice.sides() : std::span<const Tile>())
        if (lodging.hasRoomAt(lattice.moved(start, side)))
            return lattice.moved(start, side);
    for (int radius = 0; radius < encounter.map.width() + encounter.map.height(); ++radius)
        for (int across = radius; across >= -radius; --across)
            for (const int down : {radius - std::abs(across), std::abs(across) - radius})
                if (const Tile tile = start + Tile{across, down}; lodging.hasRoomAt(tile))
                    return tile;
    return std::nullopt;
}

} // namespace

std::optional<Tile> positionOf(const Encounter& encounter, const UnitEntry& unit)
{
    const Tile* at = std::get_if<Tile>(writtenValue(encounter, unit, "at"));
    return at != nullptr ? std::optional(*at) : std::nullopt;
}

std::optional<Region> footprintOf(const Encounter& encounter, const UnitEntry& unit)
{
    const std::optional<Tile> at = positionOf(encounter, unit);
    return at ? std::optional(squareAt(*at, isNearTheMap(*at) ? sizeOf(encounter, unit) : 1)) : std::nullopt;
}

UnitIds unitsIn(const Encounter& encounter, Region region)
{
    UnitIds ids;
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Region> filled = footprintOf(encounter, unit); filled && overlap(region, *filled))
            ids.push_back(unit.id);
    return ids;
}

UnitIds unitsWithin(const Encounter& encounter, Region region)
{
    UnitIds ids;
    for (const UnitEntry& unit : encounter.units)
        if (const std::optional<Region> filled = footprintOf(encounter, unit);
            filled && region.contains(filled->first) && region.contains(filled->last))
            ids.push_back(unit.id);
    return ids;
}

bool isClosedTo(const Mobility& mobility, const Legend& legend, const Terrain& terrain)
{
    return terrain.blocksMovement
        && gaitOf(mobility, legend).costs[static_cast<std::size_t>(&terrain - legend.all().data())] == 0;
}

bool dividesUnits(std::optional<EdgeKind> kind)
{
    return kind == EdgeKind::Wall || kind == EdgeKind::Window;
}

bool hasRoomFor(const Encounter& encounter, const UnitEntry& unit, Tile at, const UnitIds& leaving)
{
    return Lodging(encounter, unit, leaving).hasRoomAt(at);
}

std::vector<Tile> placesWithRoomFor(const Encounter& encounter, const UnitEntry& unit)
{
    const Lodging lodging(encounter, unit, {unit.id});
    std::vector<Tile> places = filledTiles({{}, {encounter.map.width() - 1, encounter.map.height() - 1}});
    std::erase_if(places, [&](Tile tile) { return !lodging.hasRoomAt(tile); });
    return places;
}

std::optional<std::string> addUnit(Encounter& encounter, UnitEntry unit, Tile at)
{
    if (encounter.units.size() >= limits::units || !hasRoomFor(encounter, unit, at))
        return std::nullopt;
    unit.id = firstFree(unit.id, '-', [&](const std::string& id) { return findUnit(encounter, id).has_value(); });
    unit.settings.values.insert_or_assign("at", at);
    // A copy is a new object of the map, but a unit that was cut and pasted is still its own.
    if (const Value* object = writtenValue(encounter, unit, "mapObject");
        object != nullptr && std::ranges::any_of(encounter.units, [&](const UnitEntry& other) {
            const Value* taken = writtenValue(encounter, other, "mapObject");
            return taken != nullptr && *taken == *object;
        }))
        unit.settings.values.erase("mapObject");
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

std::optional<std::string> addUnitNear(Encounter& encounter, const UnitEntry& unit)
{
    const std::optional<Tile> tile = nearestRoomFor(encounter, unit);
    return tile ? addUnit(encounter, unit, *tile) : std::nullopt;
}

UnitIds duplicateUnits(Encounter& encounter, const UnitIds& ids)
{
    UnitIds copies;
    for (const std::string& id : ids) {
        const std::optional<std::size_t> index = findUnit(encounter, id);
        if (!index || encounter.units.size() >= limits::units)
            continue;
        if (const std::optional<std::string> copy = addUnitNear(encounter, encounter.units[*index]))
            copies.push_back(*copy);
    }
    return copies;
}

void removeUnits(Encounter& encounter, const UnitIds& ids)
{
    std::erase_if(encounter.units, [&](const UnitEntry& unit) { return isAmong(ids, unit.id); });
}

bool canShiftUnits(const Encounter& encounter, const UnitIds& ids, Shift shift)
{
    return std::ranges::all_of(encounter.units, [&](const UnitEntry& unit) {
        const Tile at = positionOf(encounter, unit).value_or(Tile{});
        return !isAmong(ids, unit.id) || (isNearTheMap(at) && hasRoomFor(encounter, unit, shift(at), ids));
    });
}

void shiftUnits(Encounter& encounter, const UnitIds& ids, Shift shift)
{
    for (UnitEntry& unit : encounter.units)
        if (const Tile at = positionOf(encounter, unit).value_or(Tile{});
            isAmong(ids, unit.id) && isNearTheMap(at) && shift(at) != at)
            unit.settings.values.insert_or_assign("at", shift(at));
}

void shiftRoute(Settings& settings, Shift shift)
{
    if (const auto route = settings.values.find("patrol"); route != settings.values.end())
        for (Tile& tile : std::get<std::vector<Tile>>(route->second))
            tile = isNearTheMap(tile) ? shift(tile) : tile;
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
    editWithVariants(encounter, [&](Encounter& edited) {
        if (const std::optional<Owner> type = findType(edited, from))
            renameEntry(edited, *type, to);
        for (UnitEntry& unit : edited.units)
            if (unit.type == from)
                unit.type = to;
    });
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
    for (const char* particular : {"name", "at", "wounds", "actionTimer", "patrol", "facing", "mapObject"})
        unit.settings.values.insert(shared.extract(particular));
    unit.type = *name;
    return name;
}

} // namespace sandtable
