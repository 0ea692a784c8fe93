#include "core/exchange/tiled/unit_import.h"

#include "core/base/strings.h"
#include "core/editing/stand_in_types.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/property_fields.h"
#include "core/exchange/tiled/routes.h"
#include "core/exchange/tiled/unfit_values.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/text_file.h"
#include "core/model/board.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable::tiled {
namespace {

std::string unused(const std::string& wanted, char separator, std::set<std::string>& taken)
{
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number)
        name = withoutNumber(wanted) + separator + std::to_string(number);
    return name;
}

class UnitImporter {
public:
    UnitImporter(const Map& map, const Link& link, const Entries& stock, Encounter& encounter,
                 std::vector<std::string>& notes)
        : m_map(map)
        , m_link(link)
        , m_stock(stock)
        , m_encounter(encounter)
        , m_notes(notes)
        , m_types(typesOnOffer(encounter, stock))
    {
    }

    Result<void> add(ObjectUnit read, const Role& role)
    {
        const Object& object = *read.object;
        const std::string objectClass = classOf(m_map, *read.layer, object);
        if (!m_map.contains(standingTile(m_map, *read.layer, object))) {
            ++m_offTheMap;
            return {};
        }
        if (m_encounter.units.size() >= limits::units)
            return failure(
                fmt::format("the map has more units than the limit of {}; ignore a class of objects, such as {}",
                            limits::units, inQuotes(objectClass)));
        const std::string type = typeFor(objectClass, role, read);
        if (!type.empty())
            if (Result<void> provided = provideType(m_encounter, type, m_stock, m_notes); !provided)
                return provided;

        const Settings inherited = type.empty() ? Settings{} : settingsOf(m_encounter, *findType(m_encounter, type));
        const std::string side = sideIn(object.properties).empty() ? role.name : sideIn(object.properties);
        UnitEntry& unit = read.unit = unitOfType(type, inherited, side);
        readProperties(read);
        // What a stand-in has by chance must still be the unit's when the real type comes.
        for (const auto& entry : read.stated)
            if (const auto types = inherited.values.find(entry.first);
                types == inherited.values.end() || *types != entry || findStandIn(m_encounter, type))
                unit.settings.values.insert(entry);
        const Tile at = standingTile(m_map, *read.layer, object, sandtable::sizeOf(m_encounter, unit));
        unit.settings.values.insert({{"at", at}, {"mapObject", read.key}});
        read.stated.insert({{"at", at}, {"side", side}});
        identify(read, inherited);
        m_encounter.units.push_back(unit);
        m_read.push_back(std::move(read));
        return {};
    }

    std::vector<ObjectUnit> finish()
    {
        if (m_offTheMap > 0)
            m_notes.push_back(fmt::format("Units outside the map: {}", m_offTheMap));
        if (!m_unusedProperties.empty())
            m_notes.push_back("Properties of units that set no field: "
                              + listedNames({m_unusedProperties.begin(), m_unusedProperties.end()}));
        std::vector<Owner> owners;
        for (std::size_t index = m_encounter.units.size() - m_read.size(); index < m_encounter.units.size(); ++index)
            owners.push_back(Owner::ofUnit(index));
        dropWhatRulesLack(m_encounter, owners, m_notes);
        for (std::size_t index = 0; ObjectUnit & read : m_read) {
            const UnitEntry& kept = m_encounter.units[owners[index++].unitIndex];
            std::erase_if(read.stated, [&](const auto& entry) {
                return read.unit.settings.values.contains(entry.first) && !kept.settings.values.contains(entry.first);
            });
            read.unit = kept;
        }
        return std::move(m_read);
    }

private:
    std::string typeFor(const std::string& objectClass, const Role& role, ObjectUnit& read) const
    {
        const Object& object = *read.object;
        const auto from = [&](TypeSource source, const std::string& type) {
            read.typeSource = source;
            return type;
        };
        if (!role.type.empty())
            return from(TypeSource::Mapping, role.type);
        if (object.properties.contains("unitType"))
            return from(TypeSource::Property, textIn(object.properties, "unitType"));
        if (const std::string known = typeCalled(object.name, m_types); !known.empty())
            return from(TypeSource::Name, known);
        if (const std::string known = typeCalled(objectClass, m_types); !known.empty())
            return from(TypeSource::Class, known);
        const bool goesByName = namesNoType(objectClass) && !trimmed(object.name).empty();
        const std::string name = asciiLower(trimmed(goesByName ? withoutNumber(object.name) : objectClass));
        return from(goesByName ? TypeSource::Name : TypeSource::Class, name.empty() ? "unit" : name);
    }

    // A number out of range is taken, for Problems to flag, unless games use the field's name for other things, as they
    // do `size` and `jump` for pixels.
    std::optional<Value> valueFor(const FieldInfo& field, const Property& property) const
    {
        if (std::vector<Tile> route = field.key == "patrol" ? m_routes.tilesOf(property.text) : std::vector<Tile>();
            !route.empty())
            return route;
        if (property.type == "file" && field.kind == FieldKind::Text)
            return tidiedPath(pathBeside(m_link.file, property.text));
        const std::optional<Value> value = parseValue(field, property.text);
        const bool mustFit =
            field.kind == FieldKind::Choice || field.key == "size" || field.key == "jump" || field.key == "climb";
        if (!value || (mustFit && !isAllowed(field, *value)))
            return std::nullopt;
        // Tiles are typed as Tiled numbers them.
        return shifted(*value, Tile() - m_map.origin);
    }

    void readProperties(ObjectUnit& read)
    {
        for (const auto& [name, property] : read.object->properties) {
            if (namesSide(name))
                read.propertyOf.emplace("side", name);
            const bool isUnset = property.text.empty() && (property.isDefault || property.type == "file");
            if (name == "id" || name == "unitType" || namesSide(name) || isUnset)
                continue;
            const auto [field, isExact] = m_fields.matchFor(name, property);
            const std::optional<Value> value = field != nullptr ? valueFor(*field, property) : std::nullopt;
            if (!value || (!isExact && read.stated.contains(field->key))) {
                m_unusedProperties.insert(field == nullptr || value ? name : name + " = " + inQuotes(property.text));
                continue;
            }
            read.stated.insert_or_assign(std::string(field->key), *value);
            read.propertyOf.insert_or_assign(std::string(field->key), name);
        }
    }

    void identify(ObjectUnit& read, const Settings& inherited)
    {
        const Object& object = *read.object;
        UnitEntry& unit = read.unit;
        const std::string_view called = namesNoType(object.name) ? "" : trimmed(object.name);
        if (const std::string id = textIn(object.properties, "id"); !id.empty())
            unit.id = id;
        else if (!called.empty())
            unit.id = unitOfType(std::string(called), {}, {}).id;
        unit.id = unused(unit.id.empty() ? "unit" : unit.id, '-', m_ids);

        const auto types = inherited.values.find("name");
        const std::string typeName = types != inherited.values.end() ? sandtable::toText(types->second) : "";
        const std::string wanted = called.empty() ? typeName : nameToShow(excerpt(called));
        if (read.stated.contains("name") || wanted.empty())
            return;
        if (!called.empty() && read.typeSource != TypeSource::Name)
            read.stated.emplace("name", wanted);
        if (const std::string name = unused(wanted, ' ', m_names); name != typeName)
            unit.settings.values.emplace("name", name);
    }

    const Map& m_map;
    const Link& m_link;
    const Entries& m_stock;
    Encounter& m_encounter;
    std::vector<std::string>& m_notes;
    Entries m_types;
    Routes m_routes{m_map};
    PropertyFields m_fields{m_encounter};
    std::vector<ObjectUnit> m_read;
    std::set<std::string> m_ids;
    std::set<std::string> m_names;
    std::set<std::string> m_unusedProperties;
    int m_offTheMap = 0;
};

} // namespace

Value shifted(Value value, Tile by)
{
    if (auto* tile = std::get_if<Tile>(&value))
        *tile = clampedOrigin(*tile) + by;
    if (auto* route = std::get_if<std::vector<Tile>>(&value))
        for (Tile& tile : *route)
            tile = clampedOrigin(tile) + by;
    return value;
}

Entries typesOnOffer(const Encounter& encounter, const Entries& stock)
{
    Entries types = stock;
    for (const Owner& type : typesIn(encounter))
        types.insert_or_assign(type.name, settingsOf(encounter, type));
    return types;
}

Result<void> provideType(Encounter& encounter, const std::string& name, const Entries& stock,
                         std::vector<std::string>& notes)
{
    if (findType(encounter, name))
        return {};
    if (!addType(encounter, name, stock.contains(name) ? stock.at(name) : standInType(encounter, name)))
        return failure(
            fmt::format("there is no room for the unit type {}; the limit is {}", inQuotes(name), limits::unitTypes));
    if (!stock.contains(name))
        notes.push_back(fmt::format("No stats for the unit type {}: it has health {} and power {} for now",
                                    inQuotes(name), standInHealth, standInPower));
    return {};
}

Result<std::vector<ObjectUnit>> importUnits(const Map& map, const Link& link, const Entries& stock,
                                            Encounter& encounter, std::vector<std::string>& notes)
{
    UnitImporter importer(map, link, stock, encounter, notes);
    std::set<std::string> ids;
    std::size_t place = 0;
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            const bool hasOwnId = !object.id.empty() && object.id != "0" && ids.insert(object.id).second;
            const ObjectUnit read{&layer, &object, place, hasOwnId ? object.id : '#' + std::to_string(place)};
            ++place;
            if (const Role role = roleOf(link.mapping, map, layer, object); role.kind == Role::Kind::Unit)
                if (const Result<void> added = importer.add(read, role); !added)
                    return tl::make_unexpected(added.error());
        }
    }
    return importer.finish();
}

} // namespace sandtable::tiled
