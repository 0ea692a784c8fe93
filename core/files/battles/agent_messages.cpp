#include "core/files/battles/agent_messages.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/base/strings.h"
#include "core/files/battles/observation_json.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/position.h"
#include "core/wording/command_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view passWord = "pass";

OutJson offerJson(const World& world, const Command& order)
{
    const Scenario& scenario = world.scenario();
    OutJson json{{"line", toLine(scenario, order)}, {"kind", infoOf(order).name}};
    const Overloaded addMember{
        [&](const std::string& key, UnitId unit) { json[key] = world.spec(unit).id; },
        [&](const std::string& key, ActionId ability) { json[key] = world.arsenal()[ability].spec.name; },
        [&](const std::string& key, Tile tile) { json[key] = pairJson(tile); },
        [&](const std::string& key, int number) { json[key] = number; },
        [](const std::string& /*key*/, const auto& /*other*/) {},
    };
    std::visit([&](const auto& kind) { forEachMember(kind, addMember); }, order);
    if (const auto* face = std::get_if<Face>(&order))
        json["facing"] = nameOfHeading(headingTo(world, face->unit, face->to));
    if (const auto* attack = std::get_if<Attack>(&order)) {
        const ActionId weapon = weaponFor(world, *attack);
        const Forecast& odds = forecast(world, attack->unit, weapon, attack->target);
        json.update({{"weapon", world.arsenal()[weapon].spec.name},
                     {"hitChance", odds.hitChance.probability()},
                     {"minDamage", odds.minDamage},
                     {"maxDamage", odds.maxDamage}});
    }
    return json;
}

OutJson agentTerrainJson(const Terrain& terrain)
{
    OutJson json{{"name", terrain.name},
                 {"blocksMovement", terrain.blocksMovement},
                 {"blocksSight", terrain.blocksSight},
                 {"moveCost", terrain.moveCost},
                 {"cover", terrain.cover},
                 {"damage", terrain.damage}};
    if (terrain.shields != Cover::None)
        json["shields"] = nameOf(terrain.shields);
    if (terrain.tall > 0)
        json["tall"] = terrain.tall;
    if (!terrain.costs.empty())
        json["costs"] = costsJson(terrain.costs);
    return json;
}

void addGridAndRelief(OutJson& json, const Scenario& scenario)
{
    const Lattice lattice = scenario.grid().lattice();
    const TileMap& map = scenario.source().map;
    if (lattice.isHex())
        json["grid"] = nameOf(lattice.kind());
    for (const std::string& row : map.heights)
        json["heights"].push_back(collected(row, [](char glyph) { return heightGlyphs.find(glyph); }));
    for (const auto& [edge, kind] : map.edges)
        if (lattice.sideBetween(edge.first, edge.second))
            json["edges"].push_back(
                {{"kind", nameOf(kind)}, {"between", OutJson::array({pairJson(edge.first), pairJson(edge.second)})}});
}

OutJson boardJson(const Scenario& scenario)
{
    OutJson terrain = OutJson::object();
    for (const Terrain& one : scenario.grid().legend().all())
        terrain[std::string(1, one.glyph)] = agentTerrainJson(one);
    OutJson zones = OutJson::object();
    for (const Zone& zone : scenario.plot().zones)
        zones[zone.spec.name] = collected(zone.spec.tiles, pairJson);
    const auto exits = collected(scenario.exits(), [&](Cell cell) { return pairJson(scenario.grid().tileAt(cell)); });
    OutJson json{{"rows", scenario.source().map.rows}, {"terrain", terrain}, {"zones", zones}, {"exits", exits}};
    addGridAndRelief(json, scenario);
    return json;
}

Result<AgentAnswer> answerAt(const AgentQuestion& question, std::int64_t index)
{
    const std::int64_t passes = question.mayPass ? 1 : 0;
    const std::int64_t count = std::ssize(question.orders) + passes;
    if (index < 0 || index >= count)
        return failure(fmt::format("the orders on offer are numbered from 0 to {}", count - 1));
    if (index < passes)
        return AgentAnswer{};
    return AgentAnswer{question.orders[static_cast<std::size_t>(index - passes)]};
}

Result<AgentAnswer> answerIn(const Scenario& scenario, const AgentQuestion& question, std::string_view line)
{
    if (trimmed(line) == passWord)
        return question.mayPass ? Result<AgentAnswer>(AgentAnswer{})
                                : failure("a turn cannot be passed; the order to end it is on offer");
    return splitWords(line)
        .and_then([&](const std::vector<std::string>& words) { return parseCommand(scenario, words); })
        .map([](const Command& order) { return AgentAnswer{order}; });
}

Result<AgentAnswer> answerOf(const Scenario& scenario, const AgentQuestion& question, const Json* order)
{
    if (order != nullptr && order->is_string())
        return answerIn(scenario, question, order->get<std::string>());
    if (const std::optional<std::int64_t> index = order != nullptr ? wholeOf(*order) : std::nullopt)
        return answerAt(question, *index);
    return failure(R"(an answer is an order's index or its line, by itself or as in {"order": 0})");
}

} // namespace

std::string startMessage(const World& world, SideId side)
{
    const Scenario& scenario = world.scenario();
    const Rules& rules = scenario.rules();
    return dumped(OutJson{{"type", "start"},
                          {"protocol", agentProtocol},
                          {"side", scenario.sideName(side)},
                          {"party", scenario.sideName(scenario.party())},
                          {"name", scenario.spec().name},
                          {"clock", nameOf(rules.clock)},
                          {"turnOrder", nameOf(rules.turnOrder)},
                          {"diagonals", rules.diagonals},
                          {"distance", nameOf(rules.distance)},
                          {"seeksExit", scenario.seeksExit(side)},
                          {"map", boardJson(scenario)},
                          {"observation", observationJson(Observation(world, side))}});
}

std::string questionMessage(const World& world, const AgentQuestion& question)
{
    OutJson orders = OutJson::array();
    if (question.mayPass)
        orders.push_back({{"line", passWord}, {"kind", passWord}});
    for (const Command& order : question.orders)
        orders.push_back(offerJson(world, order));
    return dumped(OutJson{{"type", "choose"},
                          {"unit", world.spec(question.unit).id},
                          {"deploying", question.isDeployment},
                          {"observation", observationJson(Observation(world, world.sideOf(question.unit)))},
                          {"orders", std::move(orders)}});
}

std::string endMessage(const World& world, SideId side)
{
    const Outcome& outcome = world.state().outcome.value();
    return dumped(OutJson{{"type", "end"},
                          {"winner", outcome.winner ? OutJson(world.scenario().sideName(*outcome.winner)) : OutJson()},
                          {"reason", nameOf(outcome.reason)},
                          {"observation", observationJson(Observation(world, side))}});
}

Result<AgentAnswer> readAnswer(const Scenario& scenario, const AgentQuestion& question, std::string_view line)
{
    constexpr std::size_t deepest = 16;
    constexpr int longestWaitMs = 600'000;
    const Result<Json> json = parseJson(line, deepest);
    if (!json)
        return answerIn(scenario, question, line).map_error([](const Diagnostic& error) {
            return errorAt({}, "that is not JSON, and as an order, " + error.message);
        });
    if (!json->is_object())
        return answerOf(scenario, question, &*json);
    Result<AgentAnswer> answer = answerOf(scenario, question, memberOf(*json, "order"));
    if (const Json* wait = memberOf(*json, "waitMs"); answer && wait != nullptr) {
        const std::int64_t ms = wholeOf(*wait).value_or(-1);
        if (ms < 0 || ms > longestWaitMs)
            return failure(
                "waitMs: "
                + foundButAllowed(foundText(*wait), fmt::format("a whole number from 0 to {}", longestWaitMs)));
        answer->waitMs = static_cast<int>(ms);
    }
    return answer;
}

} // namespace sandtable
