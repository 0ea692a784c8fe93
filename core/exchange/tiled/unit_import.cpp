#include "core/exchange/tiled/unit_import.h"

#include "core/base/strings.h"
#include "core/editing/even_ai.h"
#include "core/editing/unit_edits.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/guess.h"
#include "core/exchange/tiled/routes.h"
#include "core/model/board.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable::tiled {
namespace {

constexpr std::int64_t placeholderHealth = 14;
constexpr std::int64_t placeholderPower = 5;

std::string capitalised(std::string name)
{
    std::ranges::replace(name, '_', ' ');
    if (!name.empty() && name.front() >= 'a' && name.front() <= 'z')
        name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
}

std::string unused(const std::string& wanted, char separator, std::set<std::string>& taken)
{
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number)
        name = withoutNumber(wanted) + separator + std::to_string(number);
    return name;
}

class UnitImporter {
public:
    UnitImporter(const Map& map, const Entries& stock, Encounter& encounter, std::vector<std::string>& notes)
        : m_map(map)
        , m_stock(stock)
        , m_encounter(encounter)
        , m_notes(notes)
        , m_types(typesOnOffer(encounter, stock))
    {
        for (const FieldInfo* field : fieldsOf(encounter, Owner::ofUnit(0))) {
            m_fields.emplace(asciiLower(field->key), field);
            if (field->key.starts_with("stats."))
                m_fields.emplace(asciiLower(field->key.substr(field->key.find('.') + 1)), field);
        }
        m_fields.emplace("hp", m_fields.at("health"));
        m_fields.erase("at");
    }

    Result<void> add(const Layer& layer, const Object& object, const Role& role)
    {
        if (!m_map.contains(standingTile(m_map, layer, object))) {
            ++m_offTheMap;
            return {};
        }
        if (m_encounter.units.size() >= limits::units)
            return failure(fmt::format("the map has more units than the limit of {}; ignore a class of objects, such "
                                       "as {}",
                                       limits::units, inQuotes(classOf(m_map, layer, object))));
        const Properties properties = propertiesOf(m_map, object);
        const std::string type = typeFor(classOf(m_map, layer, object), object, role, properties);
        if (!type.empty())
            if (Result<void> provided = provideType(m_encounter, type, m_stock, m_notes); !provided)
                return provided;

        const Settings inherited = type.empty() ? Settings{} : settingsOf(m_encounter, *findType(m_encounter, type));
        const std::string side = sideIn(properties);
        UnitEntry unit = unitOfType(type, inherited, side.empty() ? role.name : side);
        applyProperties(properties, inherited, unit.settings);
        unit.settings.values.emplace("at", standingTile(m_map, layer, object, sandtable::sizeOf(m_encounter, unit)));
        identify(unit, object, properties, inherited);
        m_encounter.units.push_back(std::move(unit));
        return {};
    }

    void finish()
    {
        if (m_offTheMap > 0)
            m_notes.push_back(fmt::format("Units outside the map: {}", m_offTheMap));
        constexpr std::size_t mostListed = 20;
        std::vector<std::string> names(m_unusedProperties.begin(), m_unusedProperties.end());
        if (names.size() > mostListed) {
            names.resize(mostListed);
            names.emplace_back("and more");
        }
        if (!names.empty())
            m_notes.push_back(fmt::format("Properties of units that set no field: {}", fmt::join(names, ", ")));
    }

private:
    std::string typeFor(const std::string& objectClass, const Object& object, const Role& role,
                        const Properties& properties) const
    {
        if (!role.type.empty())
            return role.type;
        if (const auto named = properties.find("unitType"); named != properties.end())
            return named->second;
        for (const std::string& name : {object.name, objectClass})
            if (std::string known = typeCalled(name, m_types); !known.empty())
                return known;
        const bool goesByName = namesNoType(objectClass) && !trimmed(object.name).empty();
        const std::string name = asciiLower(trimmed(goesByName ? withoutNumber(object.name) : objectClass));
        return name.empty() ? "unit" : name;
    }

    // A number out of range is taken, for Problems to flag, unless games use the field's name for other things, as they
    // do `size` and `jump` for pixels.
    std::optional<Value> valueFor(const FieldInfo& field, const std::string& text) const
    {
        if (std::vector<Tile> route = field.key == "patrol" ? m_routes.tilesOf(text) : std::vector<Tile>();
            !route.empty())
            return route;
        const std::optional<Value> value = parseValue(field, text);
        const bool mustFit =
            field.kind == FieldKind::Choice || field.key == "size" || field.key == "jump" || field.key == "climb";
        return value && mustFit && !isAllowed(field, *value) ? std::nullopt : value;
    }

    void applyProperties(const Properties& properties, const Settings& inherited, Settings& own)
    {
        for (const auto& [name, text] : properties) {
            if (name == "id" || name == "unitType" || !sideIn({{name, text}}).empty())
                continue;
            const auto known = m_fields.find(asciiLower(name));
            if (known == m_fields.end()) {
                m_unusedProperties.insert(excerpt(name));
                continue;
            }
            const FieldInfo& field = *known->second;
            const std::optional<Value> value = valueFor(field, text);
            const auto types = inherited.values.find(field.key);
            if (!value)
                m_unusedProperties.insert(fmt::format("{} = {}", excerpt(name), inQuotes(text)));
            else if (types == inherited.values.end() || types->second != *value)
                own.values.insert_or_assign(std::string(field.key), *value);
        }
    }

    void identify(UnitEntry& unit, const Object& object, const Properties& properties, const Settings& inherited)
    {
        const std::string_view called = namesNoType(object.name) ? "" : trimmed(object.name);
        if (const auto id = properties.find("id"); id != properties.end() && !id->second.empty())
            unit.id = id->second;
        else if (!called.empty())
            unit.id = unitOfType(std::string(called), {}, {}).id;
        unit.id = unused(unit.id.empty() ? "unit" : unit.id, '-', m_ids);

        const auto types = inherited.values.find("name");
        const std::string typeName = types != inherited.values.end() ? sandtable::toText(types->second) : "";
        const std::string wanted = called.empty() ? typeName : capitalised(excerpt(called));
        if (properties.contains("name") || wanted.empty())
            return;
        if (const std::string name = unused(wanted, ' ', m_names); name != typeName)
            unit.settings.values.emplace("name", name);
    }

    const Map& m_map;
    const Entries& m_stock;
    Encounter& m_encounter;
    std::vector<std::string>& m_notes;
    Entries m_types;
    Routes m_routes{m_map};
    /// By each name that a property may have, in lower case.
    std::map<std::string, const FieldInfo*> m_fields;
    std::set<std::string> m_ids;
    std::set<std::string> m_names;
    std::set<std::string> m_unusedProperties;
    int m_offTheMap = 0;
};

} // namespace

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
    const Settings placeholder{{{"ai", valueOf(AiSpec{usualAiOf(encounter).value_or(AiProfile::Tactician)})},
                                {"name", capitalised(excerpt(name))},
                                {"stats.health", placeholderHealth},
                                {"weapon.power", placeholderPower}},
                               {}};
    if (!addType(encounter, name, stock.contains(name) ? stock.at(name) : placeholder))
        return failure(
            fmt::format("there is no room for the unit type {}; the limit is {}", inQuotes(name), limits::unitTypes));
    if (!stock.contains(name))
        notes.push_back(fmt::format("No stats for the unit type {}: it has health {} and power {} for now",
                                    inQuotes(name), placeholderHealth, placeholderPower));
    return {};
}

Result<void> importUnits(const Map& map, const Mapping& mapping, const Entries& stock, Encounter& encounter,
                         std::vector<std::string>& notes)
{
    UnitImporter importer(map, stock, encounter, notes);
    for (const Layer& layer : map.layers)
        for (const Object& object : layer.objects)
            if (const Role role = roleOf(mapping, classOf(map, layer, object)); role.kind == Role::Kind::Unit)
                if (Result<void> added = importer.add(layer, object, role); !added)
                    return added;
    importer.finish();
    return {};
}

} // namespace sandtable::tiled
