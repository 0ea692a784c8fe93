#include "core/files/battles/json_output.h"

#include "core/base/lists.h"
#include "core/files/battles/report_codec.h"
#include "core/rules/actions/strikes.h"
#include "core/wording/option_text.h"

namespace sandtable {
namespace {

OutJson tileJson(const Grid& grid, Cell cell)
{
    const Tile tile = grid.tileAt(cell);
    return OutJson::array({tile.x, tile.y});
}

OutJson tilesJson(const Grid& grid, std::span<const Cell> cells)
{
    return collected(cells, [&](Cell cell) { return tileJson(grid, cell); });
}

OutJson playerJson(std::optional<AiProfile> player)
{
    return player ? OutJson(toText(AiSpec{*player})) : OutJson();
}

OutJson decisionJson(const World& world, const Decision& decision)
{
    return {{"behavior", infoOf(decision.behavior).name},
            {"moveTo", decision.moveTo ? tileJson(world.grid(), *decision.moveTo) : OutJson()},
            {"target", decision.target ? OutJson(world.spec(*decision.target).id) : OutJson()}};
}

} // namespace

std::string toJson(const Diagnostics& diagnostics)
{
    OutJson json{{"errors", OutJson::array()}, {"warnings", OutJson::array()}};
    for (const Diagnostic& diagnostic : diagnostics) {
        OutJson entry{{"file", diagnostic.file}, {"path", diagnostic.path}};
        if (diagnostic.line > 0)
            entry["line"] = diagnostic.line;
        if (diagnostic.column > 0)
            entry["column"] = diagnostic.column;
        entry["message"] = diagnostic.message;
        json[diagnostic.severity == Severity::Error ? "errors" : "warnings"].push_back(std::move(entry));
    }
    return dumped(json) + '\n';
}

std::string toJson(const World& world, const Inspection& inspection, std::span<const Option> options)
{
    const auto order = collected(inspection.turnOrder, [&](const auto& entry) { return world.spec(entry.unit).id; });
    OutJson targets = OutJson::array();
    OutJson forecasts = OutJson::array();
    for (const UnitId target : inspection.targets) {
        const Forecast& odds = forecast(world, inspection.unit, target);
        const std::optional<Chance> fatal = chanceToKnockOut(world, inspection.unit, target);
        targets.push_back(
            {{"id", world.spec(target).id}, {"hitChance", odds.hitChance.probability()}, {"damage", odds.damage}});
        forecasts.push_back({{"id", world.spec(target).id},
                             {"shownChance", odds.shownChance.probability()},
                             {"criticalChance", odds.criticalChance.probability()},
                             {"minDamage", odds.minDamage},
                             {"maxDamage", odds.maxDamage},
                             {"knockOutChance", fatal ? OutJson(fatal->probability()) : OutJson()}});
    }
    OutJson json{
        {"player", playerJson(world.scenario().player())},
        {"turnOrder", order},
        {"reach", tilesJson(world.grid(), inspection.reach)},
        {"movesLeft", inspection.movesLeft},
        {"sight", tilesJson(world.grid(), inspection.sight)},
        {"targets", targets},
        {"forecasts", forecasts},
        {"decision", inspection.explanation ? decisionJson(world, inspection.explanation->decision) : OutJson()}};
    if (!options.empty())
        json["decision"] = decisionJson(world, options.front().decision);
    for (const Option& option : options)
        json["options"].push_back(
            {{"name", decisionName(world, inspection.unit, option.decision)},
             {"playouts", option.playouts},
             {"winRate", option.playouts > 0 ? OutJson(static_cast<double>(option.wins) / option.playouts) : OutJson()},
             {"planned", option.isPlanned}});
    for (const ResourceId resource : world.scenario().unit(inspection.unit).resources)
        json["resources"][world.arsenal()[resource].name] = world.resources(inspection.unit)[indexOf(resource)];
    return dumped(json) + '\n';
}

std::string toJson(const World& world, const Foresight& seen)
{
    OutJson units = OutJson::array();
    for (const UnitId unit : world.scenario().unitIds()) {
        if (world.isSpare(unit))
            continue;
        OutJson statuses = OutJson::object();
        for (const auto& [status, chance] : seen.units[indexOf(unit)].statuses)
            statuses[world.arsenal()[status].name] = std::min(1.0, chance);
        units.push_back(
            {{"id", world.spec(unit).id}, {"health", seen.units[indexOf(unit)].health}, {"statuses", statuses}});
    }
    const auto parts = collected(seen.parts, [&](const Happening& part) {
        return toJsonValue(world.scenario(), Event{world.state().tick, part});
    });
    return dumped(OutJson{{"exact", seen.isExact}, {"units", units}, {"parts", parts}}) + '\n';
}

std::string toJson(const Scenario& scenario, const BattleReport& report)
{
    return dumped(toJsonValue(scenario, report)) + '\n';
}

std::string toJson(const Scenario& scenario, const BattleReport& report, const BattleNotes& notes)
{
    OutJson json = toJsonValue(scenario, report);
    json["player"] = playerJson(notes.player);
    if (!notes.stall.empty())
        json["stall"] = notes.stall;
    if (notes.differsAtStep)
        json["differsAtStep"] = *notes.differsAtStep;
    for (const auto& [step, note] : notes.bookmarks)
        json["bookmarks"].push_back({{"step", step}, {"note", note}});
    return dumped(json) + '\n';
}

std::string toJson(const Exchange& last)
{
    OutJson lines = OutJson::array();
    for (const Exchange* exchange : pathTo(&last))
        for (const StoryLine& line : exchange->passage.lines)
            lines.push_back({{"text", line.text}, {"tags", line.tags}});
    const OutJson ending =
        last.ending == Ending::None ? OutJson() : OutJson(last.ending == Ending::Peace ? "peace" : "hostility");
    return dumped(OutJson{{"lines", lines}, {"choices", last.passage.choices}, {"ending", ending}}) + '\n';
}

} // namespace sandtable
