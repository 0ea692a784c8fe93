#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/relief_json.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/json.h"
#include "core/model/fields.h"
#include "core/model/owner.h"
#include "core/model/variant_fields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using Members = std::vector<std::string>;

std::string quotedJson(std::string_view text)
{
    return dumped(Json(text));
}

std::string member(std::string_view key, std::string_view json)
{
    return fmt::format("{}: {}", quotedJson(key), json);
}

std::string onOneLine(const Members& members)
{
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string onePerLine(char open, const Members& items, char close)
{
    if (items.empty())
        return {open, close};
    return fmt::format("{}\n    {}\n  {}", open, fmt::join(items, ",\n    "), close);
}

std::string recordJson(const RecordShape& shape, const Record& record);
std::string valueJson(const Value& value);

Members entriesJson(const NamedValues& table)
{
    return collected(table, [](const auto& entry) {
        return member(entry.first, std::visit([](const auto& plain) { return valueJson(plain); }, entry.second));
    });
}

std::string valueJson(const Value& value)
{
    if (const auto* records = std::get_if<Records>(&value)) {
        const auto items =
            collected(records->rows, [&](const Record& row) { return recordJson(*records->shape, row); });
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (const auto* text = std::get_if<std::string>(&value))
        return quotedJson(*text);
    const auto* table = std::get_if<NamedValues>(&value);
    return table != nullptr ? onOneLine(entriesJson(*table)) : toText(value);
}

std::string recordJson(const RecordShape& shape, const Record& record)
{
    if (record.values.empty() && !shape.holdsParts)
        return quotedJson(toText(Records{&shape, {record}}));
    Members members{member(shape.name.key, quotedJson(record.name))};
    for (const FieldInfo& field : shape.members)
        if (const auto found = record.values.find(field.key); found != record.values.end()) {
            const std::string text = toText(found->second);
            const bool isNumber =
                field.isFormula && Json::accept(text) && parseNumber(text) && toText(Value(*parseNumber(text))) == text;
            members.push_back(member(field.key, isNumber ? text : valueJson(found->second)));
        }
    return onOneLine(members);
}

// The members of one object, with the objects nested in it after its plain values.
class Group {
public:
    /// The object at a path such as `rules.knockEarly`; this one for an empty path.
    Group& at(std::string_view path)
    {
        if (path.empty())
            return *this;
        const std::string_view name = path.substr(0, path.find('.'));
        auto inner = std::ranges::find(m_inner, name, &Group::m_name);
        if (inner == m_inner.end()) {
            inner = m_inner.emplace(inner);
            inner->m_name = name;
        }
        return inner->at(path.substr(std::min(path.size(), name.size() + 1)));
    }

    void add(std::string_view key, std::string_view json) { m_members.push_back(member(key, json)); }

    /// The object that is named is spread over a line for each member.
    void appendTo(Members& members, std::string_view spread = {}) const
    {
        members.insert(members.end(), m_members.begin(), m_members.end());
        for (const Group& group : m_inner) {
            Members inner;
            group.appendTo(inner);
            members.push_back(
                member(group.m_name, group.m_name == spread ? onePerLine('{', inner, '}') : onOneLine(inner)));
        }
    }

private:
    std::string m_name;
    Members m_members;
    std::vector<Group> m_inner;
};

// Whether a key that an older version passed over would be read in a file of this one.
bool hasMeaning(const Owner& owner, const UnknownKey& unknown, int version)
{
    const std::string key = unknown.parent + (unknown.parent.empty() ? "" : ".") + unknown.key;
    const auto isIt = [&](const auto& known) {
        return known.key == key && known.version > 1 && known.version <= version;
    };
    return std::ranges::any_of(fixedFieldsOf(owner), [&](const FieldInfo* field) { return isIt(*field); })
        || (owner.kind == Owner::Kind::Encounter
            && (std::ranges::any_of(catalogInfos, isIt) || (version > 1 && std::ranges::count(reliefKeys, key) > 0)));
}

Group groupOf(const Owner& owner, const Settings& settings, bool keepDefaults, int version)
{
    Group top;
    const auto add = [&](std::string_view key, const std::string& json) {
        const std::size_t dot = key.rfind('.');
        top.at(dot == std::string_view::npos ? "" : key.substr(0, dot)).add(key.substr(dot + 1), json);
    };
    for (const FieldInfo* field : fixedFieldsOf(owner)) {
        const auto written = settings.values.find(field->key);
        if (written == settings.values.end() || field->key == variantsKey)
            continue;
        if (field->key.ends_with(".synced"))
            add(field->key, onePerLine('{', entriesJson(std::get<NamedValues>(written->second)), '}'));
        // A position has no default to fall back on, and some fields have one for each side.
        else if (keepDefaults || field->kind == FieldKind::Position || dependsOnSide(field->key)
                 || written->second != field->initial)
            add(field->key, valueJson(written->second));
    }
    for (const auto& [key, value] : settings.values)
        if (!extraStatNameIn(key).empty())
            add(key, valueJson(value));
    // One of these may since have been declared a stat, and given a value.
    for (const UnknownKey& unknown : settings.unknownKeys)
        if (unknown.parent != "stats" || !settings.values.contains(unknown.parent + '.' + unknown.key))
            top.at(unknown.parent)
                .add(unknown.key + (hasMeaning(owner, unknown, version) ? " (not used)" : ""), unknown.json);
    return top;
}

std::string lineOf(const Owner& owner, Members members, const Settings& settings, bool keepDefaults, int version)
{
    groupOf(owner, settings, keepDefaults, version).appendTo(members);
    return onOneLine(members);
}

void addEntries(std::string_view key, const Owner& like, const Entries& entries, int version, Members& top)
{
    Members lines;
    for (const auto& [name, settings] : entries)
        lines.push_back(member(name, lineOf(like, {}, settings, false, version)));
    if (!lines.empty())
        top.push_back(member(key, onePerLine('{', lines, '}')));
}

void addLists(const Entries& unitTypes, const Catalogs& catalogs, int version, Members& top)
{
    const auto addCatalog = [&](Catalog catalog) {
        addEntries(infoOf(catalog).key, Owner::ofEntry(catalog, {}), catalogs[static_cast<std::size_t>(catalog)],
                   version, top);
    };
    for (const Catalog catalog : {Catalog::Terrain, Catalog::Zones, Catalog::Objectives, Catalog::Waves,
                                  Catalog::Resources, Catalog::Traits, Catalog::Statuses, Catalog::Abilities})
        addCatalog(catalog);
    addEntries("unitTypes", Owner::ofType({}), unitTypes, version, top);
    addCatalog(Catalog::KnownAttacks);
}

// A line for each value that it sets, and one for each other kind of change.
std::string variantJson(const Record& variant)
{
    Members members{member("name", quotedJson(variant.name))};
    for (const FieldInfo& field : variantShape().members) {
        const auto found = variant.values.find(field.key);
        if (found == variant.values.end())
            continue;
        const auto* table = std::get_if<NamedValues>(&found->second);
        const bool isSpread = holdsAnyValues(field) && table != nullptr && table->size() > 1;
        members.push_back(
            member(field.key,
                   isSpread ? fmt::format("{{\n        {}\n      }}", fmt::join(entriesJson(*table), ",\n        "))
                            : valueJson(found->second)));
    }
    return fmt::format("{{\n      {}\n    }}", fmt::join(members, ",\n      "));
}

std::string asFile(const Members& top)
{
    return fmt::format("{{\n  {}\n}}\n", fmt::join(top, ",\n  "));
}

} // namespace

std::string writeRulebook(const Rulebook& rulebook)
{
    Encounter alone;
    alone.rulebook = rulebook;
    const int version = versionNeeded(alone, true);
    Members top{member("format", quotedJson(rulebookFormat)), member("version", std::to_string(version))};
    groupOf(Owner::ofRulebook(), rulebook.settings, false, version).appendTo(top, "rules");
    addLists(rulebook.unitTypes, rulebook.catalogs, version, top);
    return asFile(top);
}

std::string writeEncounter(const Encounter& encounter, RulebookText rulebook)
{
    const int version = versionNeeded(encounter, false);
    Members top{member("format", quotedJson(encounterFormat)), member("version", std::to_string(version))};

    const Members rows = collected(encounter.map.rows, quotedJson);
    // Over a rulebook or a type, a default value is an override like any other.
    Group groups = groupOf({}, encounter.settings, !rulebookNameOf(encounter).empty(), version);
    groups.at("map").add("rows", onePerLine('[', rows, ']'));
    if (!encounter.map.heights.empty())
        groups.at("map").add("heights", onePerLine('[', collected(encounter.map.heights, quotedJson), ']'));
    if (!encounter.map.edges.empty())
        groups.at("map").add("edges", edgesJson(encounter.map));
    groups.appendTo(top);
    addLists(encounter.unitTypes, encounter.catalogs, version, top);

    Members units;
    for (const UnitEntry& unit : encounter.units) {
        Members identity{member("id", quotedJson(unit.id))};
        if (!unit.type.empty())
            identity.push_back(member("type", quotedJson(unit.type)));
        units.push_back(lineOf(Owner::ofUnit(0), identity, unit.settings, !unit.type.empty(), version));
    }
    top.push_back(member("units", onePerLine('[', units, ']')));
    if (!variantsOf(encounter).empty())
        top.push_back(member(variantsKey, onePerLine('[', collected(variantsOf(encounter), variantJson), ']')));
    if (rulebook == RulebookText::Embedded && encounter.rulebook)
        top.push_back(member("rulebookContents", trimmed(writeRulebook(*encounter.rulebook))));
    return asFile(top);
}

} // namespace sandtable
