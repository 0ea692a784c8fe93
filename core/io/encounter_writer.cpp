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

// The members of one owner's object, gathered by the nested object that holds them; "" is its own level.
class Groups {
public:
    template <typename Spec>
    Groups(std::span<const Field<Spec>> fields, const Settings& settings, bool keepDefaults)
    {
        const Spec defaults;
        for (const Field<Spec>& field : fields) {
            const auto written = settings.values.find(field.key);
            if (written == settings.values.end())
                continue;
            // A position has no default to fall back on, and some fields have one for each side.
            if (!keepDefaults && field.kind != FieldKind::Position && !dependsOnSide(field.key)
                && written->second == field.get(defaults))
                continue;
            const auto* text = std::get_if<std::string>(&written->second);
            const std::size_t dot = field.key.find('.');
            const bool nested = dot != std::string_view::npos;
            at(nested ? field.key.substr(0, dot) : "")
                .push_back(member(nested ? field.key.substr(dot + 1) : field.key,
                                  text != nullptr ? quotedJson(*text) : toText(written->second)));
        }
        for (const UnknownKey& unknown : settings.unknownKeys)
            at(unknown.parent).push_back(member(unknown.key, unknown.json));
    }

    Members& at(std::string_view name)
    {
        const auto group = std::ranges::find(m_groups, name, &Group::name);
        return group != m_groups.end() ? group->members : m_groups.emplace_back(Group{std::string(name), {}}).members;
    }

    void appendTo(Members& members) const
    {
        for (const Group& group : m_groups) {
            if (group.name.empty())
                members.insert(members.end(), group.members.begin(), group.members.end());
            else
                members.push_back(member(group.name, onOneLine(group.members)));
        }
    }

private:
    struct Group {
        std::string name;
        Members members;
    };

    std::vector<Group> m_groups{Group{}};
};

std::string unitJson(Members members, const Settings& settings, bool keepDefaults)
{
    Groups(unitFields(), settings, keepDefaults).appendTo(members);
    return onOneLine(members);
}

} // namespace

std::string writeEncounter(const Encounter& encounter)
{
    Members top{member("format", quotedJson(encounterFormat)), member("version", std::to_string(encounterVersion))};

    Members rows;
    for (const std::string& row : encounter.map.rows)
        rows.push_back(quotedJson(row));
    Groups groups(encounterFields(), encounter.settings, false);
    groups.at("map").push_back(member("rows", onePerLine('[', rows, ']')));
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
