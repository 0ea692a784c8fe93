#include "core/content/fields.h"
#include "core/io/encounter_file.h"
#include "core/io/json.h"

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

std::string valueJson(const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        return quotedJson(*text);
    const auto* table = std::get_if<NamedValues>(&value);
    if (table == nullptr)
        return toText(value);
    Members entries;
    for (const auto& [name, entry] : *table)
        entries.push_back(member(name, std::visit([](const auto& plain) { return valueJson(plain); }, entry)));
    return onOneLine(entries);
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

    void appendTo(Members& members) const
    {
        members.insert(members.end(), m_members.begin(), m_members.end());
        for (const Group& group : m_inner) {
            Members inner;
            group.appendTo(inner);
            members.push_back(member(group.m_name, onOneLine(inner)));
        }
    }

private:
    std::string m_name;
    Members m_members;
    std::vector<Group> m_inner;
};

template <typename Spec>
Group groupOf(std::span<const Field<Spec>> fields, const Settings& settings, bool keepDefaults)
{
    const Spec defaults;
    Group top;
    for (const Field<Spec>& field : fields) {
        const auto written = settings.values.find(field.key);
        if (written == settings.values.end())
            continue;
        // A position has no default to fall back on, and some fields have one for each side.
        if (!keepDefaults && field.kind != FieldKind::Position && !dependsOnSide(field.key)
            && written->second == field.get(defaults))
            continue;
        const std::size_t dot = field.key.rfind('.');
        top.at(dot == std::string_view::npos ? "" : field.key.substr(0, dot))
            .add(field.key.substr(dot + 1), valueJson(written->second));
    }
    for (const UnknownKey& unknown : settings.unknownKeys)
        top.at(unknown.parent).add(unknown.key, unknown.json);
    return top;
}

std::string unitJson(Members members, const Settings& settings, bool keepDefaults)
{
    groupOf(unitFields(), settings, keepDefaults).appendTo(members);
    return onOneLine(members);
}

} // namespace

std::string writeEncounter(const Encounter& encounter)
{
    Members top{member("format", quotedJson(encounterFormat)), member("version", std::to_string(encounterVersion))};

    Members rows;
    for (const std::string& row : encounter.map.rows)
        rows.push_back(quotedJson(row));
    Group groups = groupOf(encounterFields(), encounter.settings, false);
    groups.at("map").add("rows", onePerLine('[', rows, ']'));
    groups.appendTo(top);

    Members types;
    for (const auto& [name, settings] : encounter.unitTypes)
        types.push_back(member(name, unitJson({}, settings, false)));
    if (!types.empty())
        top.push_back(member("unitTypes", onePerLine('{', types, '}')));

    Members units;
    for (const UnitEntry& unit : encounter.units) {
        Members identity{member("id", quotedJson(unit.id))};
        if (!unit.type.empty())
            identity.push_back(member("type", quotedJson(unit.type)));
        // Over a type, a default value is an override like any other.
        units.push_back(unitJson(identity, unit.settings, !unit.type.empty()));
    }
    top.push_back(member("units", onePerLine('[', units, ']')));
    return fmt::format("{{\n  {}\n}}\n", fmt::join(top, ",\n  "));
}

} // namespace sandtable
