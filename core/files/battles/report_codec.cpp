#include "core/files/battles/report_codec.h"

#include "core/base/lists.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace sandtable {
namespace {

struct Writer {
    const Scenario& scenario;
    OutJson object = OutJson::object();

    template <typename Member>
    void operator()(const std::string& key, const Member& value)
    {
        object[key] = json(value);
    }

    template <typename Plain>
    OutJson json(const Plain& value) const
    {
        if constexpr (NamedEnum<Plain>)
            return nameOf(value);
        else
            return value;
    }
    template <typename Inner>
    OutJson json(const std::optional<Inner>& value) const
    {
        return value ? json(*value) : OutJson();
    }
    OutJson json(UnitId unit) const { return scenario.unit(unit).spec.id; }
    OutJson json(SideId side) const { return scenario.sideName(side); }
    OutJson json(ActionId ability) const { return scenario.arsenal()[ability].spec.name; }
    OutJson json(StatusId status) const { return scenario.arsenal()[status].name; }
    static OutJson json(Tick tick) { return countOf(tick); }
    static OutJson json(Tile tile) { return OutJson::array({tile.x, tile.y}); }
    static OutJson json(Chance chance) { return chance.percent; }
    static OutJson json(Roll roll) { return roll.percent(); }
};

// Keeps the first error and goes on, so that callers need not check each member.
struct Reader {
    const Scenario& scenario;
    const Json& object;
    std::string path;
    std::optional<Diagnostic>& error;
    std::deque<std::string>& texts;

    void refuse(std::string_view key, std::string_view allowed)
    {
        const Json* found = memberOf(object, key);
        if (!error)
            error = errorAt(fmt::format("{}.{}", path, key),
                            foundButAllowed(found != nullptr ? foundText(*found) : "nothing", allowed));
    }

    template <typename Member>
    void operator()(const std::string& key, Member& value)
    {
        const Json* json = memberOf(object, key);
        if (const std::string_view allowed = read(json != nullptr ? *json : Json(), value); !allowed.empty())
            refuse(key, allowed);
    }

    template <typename Names>
    static std::size_t indexIn(const Names& names, const Json& json)
    {
        const std::string name = json.is_string() ? json.get<std::string>() : "";
        return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    }

    // Each returns what is allowed when the JSON is not that, and nothing on success.
    template <typename Whole>
        requires std::is_integral_v<Whole> && std::is_signed_v<Whole>
    static std::string_view read(const Json& json, Whole& value)
    {
        const std::int64_t whole = wholeOf(json).value_or(-1);
        value = static_cast<Whole>(whole);
        return whole >= 0 && std::in_range<Whole>(whole) ? "" : "a whole number, 0 or more";
    }
    static std::string_view read(const Json& json, std::uint64_t& value)
    {
        std::int64_t whole = 0;
        const std::string_view allowed = json.is_number_unsigned() ? "" : read(json, whole);
        value = json.is_number_unsigned() ? json.get<std::uint64_t>() : static_cast<std::uint64_t>(whole);
        return allowed;
    }
    static std::string_view read(const Json& json, Tick& tick)
    {
        std::int64_t count = 0;
        const std::string_view allowed = read(json, count);
        tick = static_cast<Tick>(count);
        return allowed;
    }
    static std::string_view read(const Json& json, bool& value)
    {
        value = json == true;
        return json.is_boolean() ? "" : "true or false";
    }
    static std::string_view read(const Json& json, double& value)
    {
        value = json.is_number() ? json.get<double>() : 0;
        return json.is_number() ? "" : "a number";
    }

    static std::string_view read(const Json& json, Chance& chance)
    {
        chance.percent = json.is_number() ? json.get<double>() : -1;
        return chance.percent >= 0 && chance.percent <= 100 ? "" : "a number from 0 to 100";
    }
    static std::string_view read(const Json& json, Roll& roll)
    {
        Chance thrown;
        const std::string_view allowed = read(json, thrown);
        roll.hundredths = allowed.empty() ? static_cast<int>(std::lround(thrown.percent * 100)) : 0;
        return allowed;
    }
    template <NamedEnum Kind>
    static std::string_view read(const Json& json, Kind& value)
    {
        const std::vector<std::string>& names = enumeratorNames<Kind>();
        value = static_cast<Kind>(indexIn(names, json) % names.size());
        return indexIn(names, json) < names.size() ? "" : "one of the names that the manual's page on events lists";
    }
    std::string_view read(const Json& json, std::string_view& text) const
    {
        text = texts.emplace_back(json.is_string() ? json.get<std::string>() : "");
        return json.is_string() ? "" : "text";
    }

    std::string_view read(const Json& json, Tile& tile) const
    {
        tile = tileOf(json).value_or(Tile{-1, -1});
        return scenario.grid().contains(tile) ? "" : "[x, y] on the map";
    }
    std::string_view read(const Json& json, UnitId& unit) const
    {
        const Result<UnitId> found = scenario.findUnit(json.is_string() ? json.get<std::string>() : "");
        unit = found.value_or(UnitId{});
        return found ? "" : "the id of one of the encounter's units";
    }
    std::string_view read(const Json& json, ActionId& id) const
    {
        const auto found = scenario.arsenal().findAbility(json.is_string() ? json.get<std::string>() : "");
        id = found.value_or(ActionId{});
        return found ? "" : "one of the encounter's abilities";
    }

    std::string_view read(const Json& json, StatusId& id) const
    {
        const auto found = scenario.arsenal().findStatus(json.is_string() ? json.get<std::string>() : "");
        id = found.value_or(StatusId{});
        return found ? "" : "one of the encounter's statuses";
    }

    std::string_view read(const Json& json, SideId& side) const
    {
        const auto found = json.is_string() ? scenario.findSide(json.get<std::string>()) : std::nullopt;
        side = found.value_or(SideId{});
        return found ? "" : "one of the encounter's sides";
    }
    template <typename Inner>
    std::string_view read(const Json& json, std::optional<Inner>& value) const
    {
        value.reset();
        return json.is_null() ? "" : read(json, value.emplace());
    }

    /// Calls `each(reader)` for every element of a list.
    template <typename Each>
    void list(std::string_view key, Each each)
    {
        const Json* items = memberOf(object, key);
        if (items == nullptr || !items->is_array()) {
            refuse(key, "a list");
            return;
        }
        for (std::size_t i = 0; i < items->size() && !error; ++i) {
            Reader item{scenario, (*items)[i], fmt::format("{}.{}[{}]", path, key, i), error, texts};
            each(item);
        }
    }
};

Event readEvent(Reader& reader)
{
    const Json* type = memberOf(reader.object, "type");
    for (const Happening& blank : oneOfEach(Happening())) {
        if (type == nullptr || !type->is_string() || type->get_ref<const std::string&>() != infoOf(blank).name)
            continue;
        Event event{{}, blank};
        reader("tick", event.tick);
        std::visit([&](auto& kind) { forEachMember(kind, reader); }, event.what);
        return event;
    }
    reader.refuse("type", "a type of event, such as \"hit\"");
    return {};
}

} // namespace

OutJson toJsonValue(const Scenario& scenario, const Event& event)
{
    Writer writer{scenario};
    writer("type", infoOf(event.what).name);
    writer("tick", event.tick);
    std::visit([&](const auto& kind) { forEachMember(kind, writer); }, event.what);
    return std::move(writer.object);
}

OutJson toJsonValue(const Scenario& scenario, const BattleReport& report)
{
    Writer top{scenario};
    top("seed", report.seed.seed);
    top("run", report.seed.run);
    top("winner", report.outcome ? report.outcome->winner : std::nullopt);
    top("reason", report.outcome ? std::optional(report.outcome->reason) : std::nullopt);
    top("turns", report.turns);
    top("ticks", report.ticks);

    for (std::size_t side = 0; side < report.scores.size(); ++side)
        top.object["scores"][scenario.sideName(static_cast<SideId>(side))] = report.scores[side];

    OutJson units = OutJson::array();
    for (const UnitId id : scenario.unitIds()) {
        Writer unit{scenario};
        unit("id", id);
        unit("side", scenario.unit(id).side);
        forEachMember(report.units[indexOf(id)], unit);
        units.push_back(std::move(unit.object));
    }
    top.object["units"] = std::move(units);

    top.object["events"] = collected(report.events, [&](const Event& event) { return toJsonValue(scenario, event); });
    return std::move(top.object);
}

Result<BattleReport> reportFromJson(const Scenario& scenario, const Json& json, const std::string& path)
{
    std::optional<Diagnostic> error;
    BattleReport report;
    Reader top{scenario, json, path, error, *report.store.texts};
    std::optional<SideId> winner;
    std::optional<EndReason> reason;
    top("seed", report.seed.seed);
    top("run", report.seed.run);
    top("winner", winner);
    top("reason", reason);
    top("turns", report.turns);
    top("ticks", report.ticks);
    if (reason)
        report.outcome = Outcome{winner, *reason};
    if (const Json* scores = memberOf(json, "scores")) {
        for (const SideId side : scenario.sideIds()) {
            const Json* score = memberOf(*scores, scenario.sideName(side));
            const std::optional<std::int64_t> whole = score != nullptr ? wholeOf(*score) : std::nullopt;
            if (!whole || !std::in_range<int>(*whole))
                top.refuse("scores", "a whole number for each side");
            report.scores.push_back(static_cast<int>(whole.value_or(0)));
        }
    }
    top.list("units", [&](Reader& unit) { forEachMember(report.units.emplace_back(), unit); });
    if (report.units.size() != scenario.unitIds().size())
        top.refuse("units", "one for each of the encounter's units");
    top.list("events", [&](Reader& event) { report.events.push_back(readEvent(event)); });
    if (error)
        return tl::make_unexpected(*error);
    return report;
}

} // namespace sandtable
