#include "core/scenario/role_table.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/model/variant_fields.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// clang-format off
constexpr auto habits = [] { using enum Habit; return std::array<HabitInfo, habitCount>{{
    {Advance, "advance", -2, 2}, {Caution, "caution", -2, 3}, {Focus, "focus", -2, 2}, {Range, "range", -1, 2},
    {Cover, "cover", -1, 2}, {Abilities, "abilities", -2, 2}, {Healing, "healing", -2, 2},
    {Objective, "objective", -2, 2}, {Company, "company", -1, 2}, {Spacing, "spacing", -1, 1},
    {Reach, "outOfReach", 0, 3},
    {Patience, "patience", 0, 2}, {Retreat, "retreat", 0, 3}, {Order, "order", -1, 1}, {Delay, "delay", 0, 1},
    {Boldness, "boldness", -2, 2}, {Reserves, "reserves", -1, 1}, {Sneak, "sneak", -1, 2}, {Lure, "lure", 0, 1},
    {Dodge, "dodge", 0, 1}, {HitAndRun, "hitAndRun", 0, 1}, {Run, "run", 0, 1},
}}; }();
// clang-format on

constexpr std::array markKeys{std::pair("first", &Role::first), std::pair("second", &Role::second),
                              std::pair("last", &Role::last), std::pair("shun", &Role::shuns)};
constexpr std::array postKeys{"post", "nextPost"};
constexpr int longestWait = 10'000;
constexpr int longestLeash = 20;
constexpr int longestStride = 1000;

std::string openingKey(std::size_t turn)
{
    return fmt::format("turn{}", turn + 1);
}

class RoleReader {
public:
    RoleReader(const Scenario& scenario, UnitId unit, NamedValues table, Diagnostics* warnings)
        : m_scenario(scenario)
        , m_unit(unit)
        , m_unread(std::move(table))
        , m_warnings(warnings)
    {
    }

    Role read()
    {
        Role role;
        for (const HabitInfo& info : habits)
            role.levels[indexOf(info.habit)] =
                static_cast<std::int8_t>(whole(std::string(info.key), info.least, info.most).value_or(0));
        for (const auto& [key, mark] : markKeys)
            role.*mark = opponent(key);
        role.deploysAt = cell("deploy");
        role.stride = whole("stride", 0, longestStride).value_or(0);
        for (std::size_t stage = 0; const std::string key : postKeys) {
            const std::optional<Cell> at = cell(key);
            const Post post{at.value_or(Cell{}), whole(key + "Until", 0, longestWait).value_or(longestWait),
                            whole(key + "Leash", 0, longestLeash).value_or(0)};
            role.posts[stage++] = at ? std::optional(post) : std::nullopt;
        }
        for (std::size_t turn = 0; turn < openingLength; ++turn)
            role.opening[turn] = cell(openingKey(turn));
        for (const auto& [key, value] : m_unread)
            warn(key, "a plan has no such part" + suggestion(key, m_keys));
        return role;
    }

private:
    std::optional<std::string> take(const std::string& key)
    {
        m_keys.push_back(key);
        const auto entry = m_unread.extract(key);
        if (entry.empty())
            return std::nullopt;
        return std::visit([](const auto& value) { return fmt::format("{}", value); }, entry.mapped());
    }

    std::nullopt_t warn(const std::string& key, const std::string& fault) const
    {
        if (m_warnings != nullptr)
            m_warnings->push_back(
                warningAt(pathTo(Owner::ofUnit(indexOf(m_unit)), "plan." + excerpt(key)), "not used: " + fault));
        return std::nullopt;
    }

    std::optional<int> whole(const std::string& key, int least, int most)
    {
        const std::optional<std::string> text = take(key);
        const std::optional<int> number = text ? parseWhole<int>(*text) : std::nullopt;
        if (text && (!number || *number < least || *number > most))
            return warn(key, foundButAllowed(excerpt(*text), fmt::format("a whole number from {} to {}", least, most)));
        return number;
    }

    std::optional<UnitId> opponent(const std::string& key)
    {
        const std::optional<std::string> id = take(key);
        if (!id)
            return std::nullopt;
        const Result<UnitId> found = m_scenario.findUnit(*id);
        if (!found || m_scenario.unit(*found).side == m_scenario.unit(m_unit).side)
            return warn(key, found ? inQuotes(*id) + " is no opponent" : found.error().message);
        return *found;
    }

    std::optional<Cell> cell(const std::string& key)
    {
        const std::optional<std::string> text = take(key);
        if (!text)
            return std::nullopt;
        const Grid& grid = m_scenario.grid();
        const std::optional<Value> tile = parseValue({.kind = FieldKind::Position}, *text);
        if (!tile || !grid.contains(std::get<Tile>(*tile)) || grid.blocksMovement(grid.cellAt(std::get<Tile>(*tile))))
            return warn(key, foundButAllowed(inQuotes(*text), "an open tile, as in 3,4"));
        return grid.cellAt(std::get<Tile>(*tile));
    }

    const Scenario& m_scenario;
    UnitId m_unit;
    NamedValues m_unread;
    std::vector<std::string> m_keys;
    Diagnostics* m_warnings;
};

} // namespace

std::span<const HabitInfo> allHabits()
{
    return habits;
}

NamedValues tableOf(const Scenario& scenario, const Role& role)
{
    NamedValues table;
    const auto tileText = [&](Cell cell) { return toText(scenario.grid().tileAt(cell)); };
    for (const HabitInfo& info : habits)
        if (role[info.habit] != 0)
            table[std::string(info.key)] = static_cast<double>(role[info.habit]);
    for (const auto& [key, mark] : markKeys)
        if (const std::optional<UnitId> unit = role.*mark)
            table[key] = scenario.unit(*unit).spec.id;
    if (role.stride > 0)
        table["stride"] = static_cast<double>(role.stride);
    if (role.deploysAt)
        table["deploy"] = tileText(*role.deploysAt);
    for (std::size_t stage = 0; const std::string key : postKeys) {
        if (const std::optional<Post>& post = role.posts[stage++]) {
            table[key] = tileText(post->cell);
            table[key + "Until"] = static_cast<double>(post->until);
            table[key + "Leash"] = static_cast<double>(post->leash);
        }
    }
    for (std::size_t turn = 0; turn < openingLength; ++turn)
        if (const std::optional<Cell> cell = role.opening[turn])
            table[openingKey(turn)] = tileText(*cell);
    return table;
}

Role roleIn(const Scenario& scenario, UnitId unit, Diagnostics* warnings)
{
    const NamedValues& table = scenario.unit(unit).spec.plan;
    return table.empty() ? Role{} : RoleReader(scenario, unit, table, warnings).read();
}

std::vector<Role> rolesCarriedOver(const Scenario& from, const Scenario& to)
{
    return collected(to.unitIds(), [&](UnitId unit) {
        const Result<UnitId> former = from.findUnit(to.unit(unit).spec.id);
        return former ? RoleReader(to, unit, tableOf(from, from.roles()[indexOf(*former)]), nullptr).read() : Role{};
    });
}

void keepPlan(Encounter& encounter, const Scenario& played)
{
    for (UnitEntry& entry : encounter.units) {
        const Result<UnitId> unit = played.findUnit(entry.id);
        if (!unit || !followsAPlan(played.unit(*unit).spec.ai.profile))
            continue;
        entry.settings.values.erase("plan");
        // An empty one must still hide any that its type has.
        if (NamedValues table = tableOf(played, played.roles()[indexOf(*unit)]);
            !table.empty() || writtenValue(encounter, entry, "plan") != nullptr)
            entry.settings.values["plan"] = std::move(table);
    }
}

Encounter encounterAsPlayed(const Scenario& played)
{
    Encounter encounter = withoutVariants(played.source());
    for (std::size_t index = 0; index < encounter.units.size(); ++index)
        if (const AiSpec& ai = played.unit(static_cast<UnitId>(index)).spec.ai;
            ai.profile != resolve(encounter, encounter.units[index]).ai.profile)
            encounter.units[index].settings.values["ai"] = valueOf(ai);
    if (played.hasPractised())
        keepPlan(encounter, played);
    return encounter;
}

} // namespace sandtable
