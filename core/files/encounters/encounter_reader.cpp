#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/relief_json.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/json.h"
#include "core/files/text/text_file.h"
#include "core/formula/formula.h"
#include "core/grid/terrain.h"
#include "core/model/field_path.h"
#include "core/model/fields.h"
#include "core/model/limits.h"
#include "core/model/parts.h"
#include "core/model/variant_fields.h"
#include "core/scenario/validation.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// The fields of one kind of owner, and the keys beside them that are read by hand.
struct Layout {
    std::vector<const FieldInfo*> fields;
    std::vector<std::string> structuralKeys;

    const FieldInfo* field(std::string_view key) const
    {
        const auto found = std::ranges::find(fields, key, &FieldInfo::key);
        return found == fields.end() ? nullptr : *found;
    }

    bool isGroup(const std::string& key) const
    {
        return std::ranges::any_of(fields, [prefix = key + '.'](auto* one) { return one->key.starts_with(prefix); });
    }

    // A key that belongs in another object of the same owner is more likely misplaced than misspelt.
    std::string advice(const std::string& prefix, const std::string& name) const
    {
        std::vector<std::string> keys = structuralKeys;
        for (const FieldInfo* one : fields)
            keys.emplace_back(one->key);
        std::vector<std::string> siblings;
        for (const std::string& key : keys) {
            if (const std::size_t dot = key.rfind('.'); dot != std::string::npos && key.substr(dot + 1) == name)
                return fmt::format("; did you mean {} inside {}?", inQuotes(name), inQuotes(key.substr(0, dot)));
            if (key.starts_with(prefix))
                siblings.push_back(key.substr(prefix.size(), key.find('.', prefix.size()) - prefix.size()));
        }
        return suggestion(name, siblings);
    }
};

std::optional<Value> routeOf(const Json& json)
{
    std::vector<Tile> route;
    for (const Json& element : json)
        if (const std::optional<Tile> tile = tileOf(element))
            route.push_back(*tile);
    return json.is_array() && route.size() == json.size() ? std::optional<Value>(route) : std::nullopt;
}

std::optional<Value> listOf(const Json& json)
{
    std::vector<int> list;
    for (const Json& element : json)
        if (const std::optional<std::int64_t> whole = wholeOf(element); whole && std::in_range<int>(*whole))
            list.push_back(static_cast<int>(*whole));
    return json.is_array() && list.size() == json.size() ? std::optional<Value>(list) : std::nullopt;
}

// 3 for each 3.0, which is not how a tile is typed.
Json withWholesPlain(Json list)
{
    for (Json& element : list) {
        if (element.is_array())
            element = withWholesPlain(element);
        else if (const std::optional<std::int64_t> whole = wholeOf(element))
            element = *whole;
    }
    return list;
}

std::optional<Value> tableOf(const FieldInfo& field, const Json& json)
{
    if (!json.is_object())
        return std::nullopt;
    NamedValues table;
    for (const auto& [name, entry] : json.get_ref<const Json::object_t&>()) {
        if (entry.is_number())
            table.emplace(name, entry.get<double>());
        else if (entry.is_boolean())
            table.emplace(name, entry.get<bool>());
        else if (entry.is_string())
            table.emplace(name, entry.get<std::string>());
        else if (entry.is_array() && holdsAnyValues(field))
            table.emplace(name, dumped(withWholesPlain(entry)));
        else
            return std::nullopt;
    }
    return table;
}

std::optional<Value> valueOf(const FieldInfo& field, const Json& json);

std::optional<Record> recordOf(const RecordShape& shape, const Json& json)
{
    const Json* name = memberOf(json, shape.name.key);
    if (shape.members.empty() || name == nullptr || !name->is_string())
        return std::nullopt;
    // Release 0.1 took typed values after a behaviour's name here too.
    const std::vector<Record> typed = parseRecords(shape, name->get<std::string>());
    Record record = typed.size() == 1 && !shape.kinds.empty() ? typed.front() : Record{name->get<std::string>()};
    std::size_t keysRead = 1;
    for (const FieldInfo& member : shape.members) {
        const Json* written = memberOf(json, member.key);
        if (const std::optional<Value> value = written != nullptr ? valueOf(member, *written) : std::nullopt) {
            record.values[std::string(member.key)] = *value;
            ++keysRead;
        }
    }
    return keysRead == json.size() ? std::optional(record) : std::nullopt;
}

// What has the right shape but makes no sense is kept as written, for validation to explain.
std::optional<Value> recordsOf(const FieldInfo& field, const Json& json)
{
    if (auto typed = json.is_string() ? parseValue(field, json.get<std::string>()) : std::nullopt)
        return typed;
    std::vector<Record> rows;
    for (const Json& element : json.is_array() ? json : Json::array({json})) {
        if (element.is_string() && field.shape == &pathShape())
            rows.push_back({element.get<std::string>()});
        else if (element.is_string())
            std::ranges::move(parseRecords(*field.shape, element.get<std::string>()), std::back_inserter(rows));
        else if (const std::optional<Record> record = recordOf(*field.shape, element))
            rows.push_back(*record);
        else
            return std::nullopt;
    }
    return tidied(field, std::move(rows));
}

std::optional<Value> valueOf(const FieldInfo& field, const Json& json)
{
    switch (field.kind) {
    case FieldKind::Whole:
        return wholeOf(json);
    case FieldKind::Number:
        return json.is_number() ? std::optional<Value>(json.get<double>()) : std::nullopt;
    case FieldKind::Text:
    case FieldKind::Choice:
        if (field.isFormula && json.is_number())
            return toText(Value(json.get<double>()));
        return json.is_string() ? std::optional<Value>(json.get<std::string>()) : std::nullopt;
    case FieldKind::Position:
        return tileOf(json);
    case FieldKind::Flag:
        return json.is_boolean() ? std::optional<Value>(json.get<bool>()) : std::nullopt;
    case FieldKind::Route:
        return routeOf(json);
    case FieldKind::List:
        return listOf(json);
    case FieldKind::Table:
        return tableOf(field, json);
    case FieldKind::Records:
        return recordsOf(field, json);
    }
    return std::nullopt;
}

constexpr auto embeddedKey = "rulebookContents";

std::vector<std::string> withCatalogKeys(std::vector<std::string> keys, bool inRulebook, int version)
{
    for (const CatalogInfo& info : catalogInfos)
        if ((info.isShared || !inRulebook) && info.version <= version)
            keys.emplace_back(info.key);
    return keys;
}

class EncounterReader {
public:
    explicit EncounterReader(Diagnostics& diagnostics)
        : m_diagnostics(diagnostics)
    {
    }

    std::optional<Encounter> read(const Json& root)
    {
        if (const Result<void> format = checkFormat(root, encounterFormat, encounterVersion); !format) {
            m_diagnostics.push_back(format.error());
            return std::nullopt;
        }
        m_version = root["version"].get<int>();
        Layout layout{
            fixedFieldsOf({}),
            withCatalogKeys({"format", "version", "map.rows", "unitTypes", "units", embeddedKey}, false, m_version)};
        if (m_version > 1)
            layout.structuralKeys.insert(layout.structuralKeys.end(), reliefKeys.begin(), reliefKeys.end());
        readSettings(root, layout, {}, {}, m_encounter.settings);
        if (const Json* embedded = memberOf(root, embeddedKey)) {
            const int ownVersion = m_version;
            readRulebook(*embedded);
            m_version = ownVersion;
        }
        const Json* map = memberOf(root, "map");
        if (map == nullptr || map->is_object())
            readRows(map != nullptr ? memberOf(*map, "rows") : nullptr);
        if (map != nullptr && m_errors == 0 && m_version > 1)
            readRelief(*map);
        readLists(root, false);
        if (const Json* units = memberOf(root, "units"))
            readUnits(*units);
        append(m_diagnostics, unknownKeyWarnings(m_encounter));
        return m_errors == 0 ? std::optional(std::move(m_encounter)) : std::nullopt;
    }

    std::optional<Rulebook> readAsRulebook(const Json& root)
    {
        readRulebook(root);
        append(m_diagnostics, unknownKeyWarnings(m_encounter));
        return m_errors == 0 ? std::move(m_encounter.rulebook) : std::nullopt;
    }

private:
    // A file can hold a million faults, and nobody reads past the first screens of them.
    static constexpr int mostOfEachSeverity = 100;

    void refuse(std::string path, std::string message)
    {
        if (++m_errors <= mostOfEachSeverity)
            m_diagnostics.push_back(errorAt(std::move(path), std::move(message) + m_subject));
    }

    void refuse(std::string path, const Json* found, std::string_view allowed)
    {
        refuse(std::move(path), foundButAllowed(found != nullptr ? foundText(*found) : "nothing", allowed));
    }

    bool isNewerPart(std::string_view key) const
    {
        return std::ranges::count(reliefKeys, key) > 0
            || std::ranges::any_of(
                   catalogInfos, [&](const CatalogInfo& info) { return info.key == key && info.version > m_version; });
    }

    std::optional<Value> readValue(const FieldInfo& field, const Json& json, const std::string& path)
    {
        const bool holdsParts = field.shape != nullptr && field.shape->holdsParts;
        if (holdsParts && (json.is_object() || (json.is_array() && json.size() <= limits::parts))) {
            Records parts{field.shape, {}};
            for (const Json& element : json.is_array() ? json : Json::array({json}))
                parts.rows.push_back(readPart(*field.shape, element, fmt::format("{}[{}]", path, parts.rows.size())));
            return parts;
        }
        std::optional<Value> value;
        if (!holdsParts)
            value = valueOf(field, json);
        else if (json.is_string())
            value = parseValue(field, json.get<std::string>());
        if (!value)
            refuse(path, &json, allowedText(field));
        return value;
    }

    // A part has no room for a key that is not known, so that is an error here and not a warning.
    Record readPart(const RecordShape& shape, const Json& json, const std::string& path)
    {
        const Json* name = memberOf(json, shape.name.key);
        if (name == nullptr || !name->is_string()) {
            refuse(path, &json, fmt::format("an object whose {} is text", inQuotes(shape.name.key)));
            return {};
        }
        Record part{name->get<std::string>()};
        for (const auto& [key, written] : json.get_ref<const Json::object_t&>()) {
            const std::string place = path + '.' + excerpt(key);
            if (const auto member = std::ranges::find(shape.members, key, &FieldInfo::key);
                member != shape.members.end()) {
                if (const std::optional<Value> value = readValue(*member, written, place))
                    part.values.emplace(key, *value);
            } else if (key != shape.name.key) {
                const auto keys =
                    collected(membersOf(shape, part), [](const FieldInfo* any) { return std::string(any->key); });
                refuse(place, "unknown key" + suggestion(key, keys));
            }
        }
        return part;
    }

    void readSettings(const Json& object, const Layout& layout, const Owner& owner, const std::string& parent,
                      Settings& settings)
    {
        const std::string prefix = parent.empty() ? parent : parent + '.';
        for (const auto& [name, json] : object.get_ref<const Json::object_t&>()) {
            // A dot in a name is not a way into a nested object.
            const std::string key = name.find('.') == std::string::npos ? prefix + name : std::string();
            if (std::ranges::find(layout.structuralKeys, key) != layout.structuralKeys.end())
                continue;
            const FieldInfo* field = isExtraStat(layout, key) ? &extraStatField(name) : layout.field(key);
            // An older file may have had a key of that name for notes of its own.
            const bool isTooNew = field != nullptr ? field->version > m_version
                                                   : owner.kind == Owner::Kind::Encounter && isNewerPart(key);
            if (isTooNew) {
                settings.unknownKeys.push_back(
                    {parent, name, dumped(json),
                     fmt::format(R"(kept but not used in a file of version {}; to use it, write "version": {})",
                                 m_version, encounterVersion)});
            } else if (field != nullptr) {
                if (const auto value = readValue(*field, json, pathTo(owner, key)))
                    settings.values.emplace(key, *value);
            } else if (!layout.isGroup(key)) {
                settings.unknownKeys.push_back({parent, name, dumped(json)});
                // "$schema" is for text editors, and "notes" holds the columns kept from a sheet.
                if (key != "$schema" && key != "notes" && ++m_unknownKeys <= mostOfEachSeverity)
                    settings.unknownKeys.back().warning =
                        "unknown key, kept but not used" + layout.advice(prefix, name);
            } else if (json.is_object()) {
                readSettings(json, layout, owner, key, settings);
            } else {
                refuse(pathTo(owner, key), &json, "an object");
            }
        }
    }

    // With a rulebook, which stats there are is not known yet, so any name is taken and checked later.
    bool isExtraStat(const Layout& layout, const std::string& key) const
    {
        const std::string_view name = layout.isGroup("stats") ? extraStatNameIn(key) : "";
        const bool hasRulebook = m_encounter.rulebook || !rulebookNameOf(m_encounter).empty();
        return isPlainName(name) && (hasRulebook || extraStatsOf(m_encounter).contains(name));
    }

    void readRulebook(const Json& root)
    {
        if (const Result<void> format = checkFormat(root, rulebookFormat, rulebookVersion); !format) {
            refuse(pathTo(Owner::ofRulebook(), format.error().path), format.error().message);
            return;
        }
        m_version = root["version"].get<int>();
        const Layout layout{fixedFieldsOf(Owner::ofRulebook()),
                            withCatalogKeys({"format", "version", "unitTypes"}, true, m_version)};
        readSettings(root, layout, Owner::ofRulebook(), {}, m_encounter.rulebook.emplace().settings);
        readLists(root, true);
    }

    void readLists(const Json& root, bool inRulebook)
    {
        if (const Json* types = memberOf(root, "unitTypes"))
            readEntries(*types, Owner::ofType({}, inRulebook), "unitTypes", "type", limits::unitTypes);
        for (const CatalogInfo& info : catalogInfos)
            if (const Json* entries = memberOf(root, info.key);
                entries != nullptr && (info.isShared || !inRulebook) && info.version <= m_version)
                readEntries(*entries, Owner::ofEntry(info.catalog, {}, inRulebook), info.key, info.noun,
                            limitOf(Owner::ofEntry(info.catalog, {})));
    }

    bool isWithin(const std::string& path, std::size_t count, std::string_view noun, std::size_t limit)
    {
        if (count > limit)
            refuse(path, fmt::format("found {} {}; the limit is {}", count, noun, limit));
        return count <= limit;
    }

    void readRows(const Json* rows)
    {
        if (rows == nullptr || !rows->is_array() || rows->empty()) {
            refuse("map.rows", rows, "a list of one or more strings of equal length");
            return;
        }
        if (!isWithin("map.rows", rows->size(), "rows", limits::mapSide))
            return;
        for (std::size_t y = 0; y < rows->size(); ++y)
            if (!readRow(fmt::format("map.rows[{}]", y), (*rows)[y]))
                return;
    }

    void readRelief(const Json& map)
    {
        for (const auto& [key, read] : {std::pair("heights", &readHeights), std::pair("edges", &readEdges)})
            if (const Json* json = memberOf(map, key))
                if (const Result<void> done = read(*json, m_encounter.map); !done)
                    refuse(done.error().path, done.error().message);
    }

    bool readRow(const std::string& path, const Json& json)
    {
        if (!json.is_string() || json.get_ref<const std::string&>().empty()) {
            refuse(path, &json, "a string of one or more tiles");
            return false;
        }
        const auto& row = json.get_ref<const std::string&>();
        const auto odd = std::ranges::find_if(row, std::not_fn(canBeGlyph));
        if (odd != row.end()) {
            const std::string glyph(odd, std::find_if_not(odd + 1, row.end(), isUtf8Continuation));
            refuse(
                path,
                foundButAllowed(fmt::format("{} at x = {}", inQuotes(glyph), odd - row.begin()),
                                R"("." (floor) or "#" (wall) or "+" (door) or ">" (exit), or the glyph of a terrain)"));
            return false;
        }
        if (!isWithin(path, row.size(), "tiles in a row", limits::mapSide))
            return false;
        TileMap& map = m_encounter.map;
        if (!map.rows.empty() && std::ssize(row) != map.width()) {
            refuse(path,
                   foundButAllowed(fmt::format("{}, a row of length {}", inQuotes(row), row.size()),
                                   fmt::format("rows of equal length, and the first has {}", map.width())));
            return false;
        }
        map.rows.push_back(row);
        return true;
    }

    void readEntries(const Json& entries, Owner owner, std::string_view key, std::string_view noun, std::size_t limit)
    {
        const std::string path = pathTo(owner.inRulebook ? Owner::ofRulebook() : Owner{}, key);
        const bool areTypes = owner.kind == Owner::Kind::UnitType;
        if (!entries.is_object()) {
            refuse(path, &entries, fmt::format("an object with a {} for each name", noun));
            return;
        }
        if (!isWithin(path, entries.size(), areTypes ? "unit types" : "entries", limit))
            return;
        const Layout layout{fixedFieldsOf(owner), {}};
        for (const auto& [name, json] : entries.get_ref<const Json::object_t&>()) {
            owner.name = name;
            if (name.empty())
                refuse(path, foundButAllowed(fmt::format("a {} with an empty name", noun), "any other name"));
            else if (json.is_object())
                readSettings(json, layout, owner, {}, entriesOf(m_encounter, owner)[name]);
            else
                refuse(pathTo(owner, {}), &json, fmt::format("an object of {} fields", areTypes ? "unit" : noun));
        }
    }

    void readUnits(const Json& units)
    {
        if (!units.is_array()) {
            refuse("units", &units, "a list of units");
            return;
        }
        if (!isWithin("units", units.size(), "units", limits::units))
            return;
        const Layout layout{fixedFieldsOf(Owner::ofUnit(0)), {"id", "type"}};
        for (const Json& json : units) {
            const Owner owner = Owner::ofUnit(m_encounter.units.size());
            readUnit(json, layout, owner, m_encounter.units.emplace_back());
            m_subject.clear();
        }
    }

    void readUnit(const Json& json, const Layout& layout, const Owner& owner, UnitEntry& unit)
    {
        if (!json.is_object()) {
            refuse(pathTo(owner, {}), &json, "an object with at least id, side and at");
            return;
        }
        if (const Json* id = memberOf(json, "id"); id != nullptr && id->is_string()) {
            unit.id = id->get<std::string>();
            m_subject = fmt::format(" (unit {})", inQuotes(unit.id));
        } else {
            refuse(pathTo(owner, "id"), id, "text that no other unit has as its id");
        }
        if (const Json* type = memberOf(json, "type"); type != nullptr && type->is_string())
            unit.type = type->get<std::string>();
        else if (type != nullptr)
            refuse(pathTo(owner, "type"), type, "a name from unitTypes");
        readSettings(json, layout, owner, {}, unit.settings);
    }

    Diagnostics& m_diagnostics;
    Encounter m_encounter;
    /// Names the unit being read, at the end of each error.
    std::string m_subject;
    /// Of the encounter or the rulebook being read.
    int m_version = 1;
    int m_errors = 0;
    int m_unknownKeys = 0;
};

} // namespace

std::optional<Encounter> encounterFromJson(const Json& root, Diagnostics& diagnostics)
{
    return EncounterReader(diagnostics).read(root);
}

std::optional<Encounter> readEncounter(std::string_view text, Diagnostics& diagnostics)
{
    if (text.size() > limits::encounterBytes) {
        diagnostics.push_back(tooLarge(limits::encounterBytes));
        return std::nullopt;
    }
    const Result<Json> root = parseJson(text, limits::nesting);
    if (root)
        return encounterFromJson(*root, diagnostics);
    diagnostics.push_back(root.error());
    return std::nullopt;
}

std::optional<Rulebook> readRulebook(std::string_view text, Diagnostics& diagnostics)
{
    const Result<Json> root = parseJson(text, limits::nesting);
    if (root)
        return EncounterReader(diagnostics).readAsRulebook(*root);
    diagnostics.push_back(root.error());
    return std::nullopt;
}

bool hasComments(std::string_view text)
{
    return !Json::accept(text, false) && Json::accept(text, true);
}

} // namespace sandtable
