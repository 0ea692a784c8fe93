#include "core/wording/console.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/fields.h"
#include "core/play/landmarks.h"
#include "core/wording/command_text.h"
#include "core/wording/foresight_text.h"
#include "core/wording/refusal_text.h"
#include "core/wording/report_text.h"

#include <fmt/format.h>

#include <array>

namespace sandtable {
namespace {

using Words = std::span<const std::string>;

// The battle's commands, and then the console's own.
std::vector<CommandHelp> allCommands()
{
    std::vector<CommandHelp> all(battleCommandHelp().begin(), battleCommandHelp().end());
    all.push_back({"wait", "MS", "In real time, let the AI play for this long"});
    all.push_back({"inspect", "U", "Show what a unit can reach, see and strike, and what its AI would do"});
    all.push_back({"forecast", "ORDER", "Show every way in which an order could end, without giving it"});
    all.push_back({"expect", "U FIELD VALUE", "Fail unless a unit's field has this value"});
    all.push_back({"help", "", "List the commands"});
    return all;
}

std::vector<std::string> commandNames()
{
    return collected(allCommands(), [](const CommandHelp& help) { return std::string(help.name); });
}

Reply refused(std::string reason)
{
    return {Reply::Status::Refused, std::move(reason)};
}

Reply help()
{
    Reply reply;
    for (const CommandHelp& help : allCommands())
        reply.text += fmt::format("{:<22} {}\n", fmt::format("{} {}", help.name, help.arguments), help.meaning);
    return reply;
}

// The unit's fields as they are now, over the ones it was given.
FieldValues currentValues(const World& world, UnitId unit)
{
    FieldValues values;
    for (const Field<UnitSpec>& field : unitFields())
        values.emplace(field.key, field.get(world.spec(unit)));
    for (auto& [key, value] : values)
        if (std::holds_alternative<Records>(value))
            value = toText(value);
    const Tile at = world.tileOf(unit);
    values["at"] = at;
    values["x"] = std::int64_t{at.x};
    values["y"] = std::int64_t{at.y};
    values["wounds"] = world.unit(unit).wounds;
    values["health"] = values["healthLeft"] = std::int64_t{world.healthLeft(unit)};
    values["actionTimer"] = values["timer"] = std::int64_t{world.unit(unit).timer};
    values["knockedOut"] = world.isKnockedOut(unit);
    values["hostile"] = world.isHostile(unit);
    values["faceDown"] = world.isFaceDown(unit);
    values["away"] = world.isAway(unit);
    values["stunned"] = world.isStunned(unit);
    const std::vector<double> stats = currentStats(world, unit);
    for (std::size_t place = 0; const ResourceSpec& resource : world.arsenal().resources)
        values["resources." + resource.name] = std::int64_t{world.resources(unit)[place++]};
    for (const Status& status : world.arsenal().statuses)
        values["has." + status.name] = std::ranges::count(bearingsOf(world, unit), status.trait, &Bearing::trait) > 0;
    for (std::size_t stat = 0; stat < indexOf(Stat::TilesPerSecond); ++stat)
        values[fmt::format("stats.{}", builtInStatNames[stat])] = static_cast<std::int64_t>(stats[stat]);
    values["tilesPerSecond"] = world.paceOf(unit);
    for (std::size_t stat = indexOf(Stat::FirstOwn); const auto& [name, written] : world.spec(unit).extraStats)
        values["stats." + name] = stats[stat++];
    return values;
}

std::vector<std::string> expectableFields(const World& world)
{
    return collected(currentValues(world, UnitId{}), &FieldValues::value_type::first);
}

Reply expect(const World& world, UnitId unit, const std::string& key, const std::string& wanted)
{
    const FieldValues values = currentValues(world, unit);
    const auto actual = values.find(key);
    if (actual == values.end())
        return refused(fmt::format("there is no field {}{}", inQuotes(key), suggestion(key, expectableFields(world))));

    // In the order of the Value variant.
    constexpr std::array kinds{FieldKind::Whole, FieldKind::Number, FieldKind::Text, FieldKind::Position,
                               FieldKind::Flag,  FieldKind::Route,  FieldKind::List, FieldKind::Table};
    if (parseValue({.kind = kinds[actual->second.index()]}, wanted) == actual->second)
        return {};
    return {Reply::Status::ExpectationFailed,
            fmt::format("expected {} of {} to be {}, but it is {}", key, world.scenario().label(unit), excerpt(wanted),
                        excerpt(toText(actual->second)))};
}

Reply wait(Timeline& timeline, Controllers& controllers, const std::string& word)
{
    constexpr int longestMs = 3'600'000;
    if (!timeline.scenario().isRealTime())
        return refused("wait is for real time only");
    const int ms = parseWhole<int>(word).value_or(-1);
    if (ms < 0 || ms > longestMs)
        return refused(foundButAllowed(inQuotes(word), fmt::format("a whole number from 0 to {}", longestMs)));
    const auto end = static_cast<Tick>(countOf(timeline.head().state().tick) + realtime::ticksIn(ms));
    timeline.playOn(controllers, [&](const Battle& now) { return now.state().tick >= end; });
    return {};
}

Reply answer(Timeline& timeline, Controllers& controllers, const CommandHelp& query, Words words)
{
    const Battle& battle = timeline.head();
    if (query.name == "forecast") {
        const Result<Foresight> seen = forecastOrder(battle, words.subspan(1));
        return seen ? Reply{Reply::Status::Done, toText(battle.world(), *seen)} : refused(seen.error().message);
    }
    if (const Result<void> count = checkWordCount(query, words); !count)
        return refused(count.error().message);
    if (query.name == "wait")
        return wait(timeline, controllers, words[1]);
    if (query.name == "help")
        return help();
    const Result<UnitId> unit = battle.scenario().findUnit(words[1]);
    if (!unit)
        return refused(unit.error().message);
    if (query.name == "inspect")
        return {Reply::Status::Done, toText(battle.world(), inspect(battle, *unit))};
    return expect(battle.world(), *unit, words[2], words[3]);
}

Reply give(Timeline& timeline, Controllers& controllers, const Command& command)
{
    const Battle& battle = timeline.head();
    const std::optional<UnitId> unit = orderedUnit(command);
    if (unit && !battle.scenario().isRealTime() && !std::holds_alternative<Steer>(command) && !battle.isOver()
        && !isTurnTaken(timeline)) {
        const bool wasKnockedOut = battle.world().isKnockedOut(*unit);
        timeline.playOn(controllers, [&](const Battle& now) {
            return now.activeUnit() == unit || !now.check(Activate{*unit}) || now.world().isKnockedOut(*unit);
        });
        timeline.submit(Activate{*unit});
        const std::string& name = battle.scenario().label(*unit);
        if (!wasKnockedOut && battle.world().isKnockedOut(*unit))
            return refused(name + " was knocked out before its turn came");
        if (battle.isOver())
            return refused(fmt::format("the battle ended before the turn of {} came", name));
    }
    const std::optional<Refusal> refusal = timeline.submit(command);
    if (!refusal)
        return {};
    Reply reply = refused(describe(battle, command, *refusal));
    if (refusal == Refusal::StoryNotReady)
        reply.storyWork = storyWorkFor(battle.world(), command);
    return reply;
}

std::vector<std::string> choicesFor(const Scenario& scenario, Words before)
{
    if (before.empty())
        return commandNames();
    if (before.front() == "forecast")
        return choicesFor(scenario, before.subspan(1));
    const std::vector<CommandHelp> all = allCommands();
    const auto command = std::ranges::find(all, before.front(), &CommandHelp::name);
    const std::vector<std::string> arguments =
        command != all.end() ? splitWords(command->arguments).value() : std::vector<std::string>();
    const std::string argument = before.size() <= arguments.size() ? arguments[before.size() - 1] : "";
    if (argument == "hit|miss")
        return {"hit", "miss"};
    if (argument == "FIELD")
        return expectableFields(World(scenario, {}));
    if (argument == "ABILITY")
        return collected(scenario.arsenal().abilities(), [](const Action& one) { return asWord(one.spec.name); });
    if (const Result<UnitId> unit = scenario.findUnit(before.size() > 1 ? before[1] : "");
        unit && argument == "[WEAPON]" && scenario.unit(*unit).weapons.size() > 1)
        return collected(scenario.unit(*unit).weapons,
                         [&](ActionId weapon) { return asWord(scenario.arsenal()[weapon].spec.name); });
    if (argument == "STATUS")
        return collected(scenario.arsenal().statuses, [](const StatusSpec& one) { return asWord(one.name); });
    if (argument == "U" || argument == "T")
        return collected(scenario.unitIds(), [&](UnitId unit) { return asWord(scenario.unit(unit).spec.id); });
    return {};
}

} // namespace

Reply runLine(Timeline& timeline, Controllers& controllers, std::string_view line)
{
    const Result<std::vector<std::string>> words = splitWords(line);
    if (!words)
        return refused(words.error().message);
    if (words->empty())
        return {};
    const std::string name = asciiLower(words->front());
    const std::vector<CommandHelp> all = allCommands();
    const auto known = std::ranges::find(all, name, &CommandHelp::name);
    if (known == all.end())
        return refused(fmt::format("there is no command {}{}", inQuotes(name), suggestion(name, commandNames())));
    if (known - all.begin() >= std::ssize(battleCommandHelp()))
        return answer(timeline, controllers, *known, *words);
    const Result<Command> command = parseCommand(timeline.scenario(), *words);
    return command ? give(timeline, controllers, *command) : refused(command.error().message);
}

std::vector<std::string> completions(const Scenario& scenario, std::string_view line)
{
    const std::size_t lastWord = line.find_last_of(" \t") + 1;
    const Result<std::vector<std::string>> before = splitWords(line.substr(0, lastWord));
    std::vector<std::string> lines;
    if (before)
        for (const std::string& choice : choicesFor(scenario, *before))
            if (choice.starts_with(line.substr(lastWord)))
                lines.push_back(std::string(line.substr(0, lastWord)) + choice);
    return lines;
}

ScriptResult runScript(Timeline& timeline, std::string_view script)
{
    Controllers controllers(timeline.scenario());
    return runScript(timeline, controllers, script);
}

ScriptResult runScript(Timeline& timeline, Controllers& controllers, std::string_view script)
{
    ScriptResult result;
    for (int number = 1; !script.empty(); ++number) {
        const std::string_view line = script.substr(0, script.find_first_of("\r\n"));
        script.remove_prefix(line.size());
        script.remove_prefix(script.starts_with("\r\n") ? 2 : std::min<std::size_t>(script.size(), 1));
        Reply reply = runLine(timeline, controllers, line);
        if (reply.storyWork) {
            reply.storyWork({});
            reply = runLine(timeline, controllers, line);
        }
        if (reply.status != Reply::Status::Done) {
            result.status = reply.status;
            result.failure = errorAt({}, fmt::format("{}: {}", excerpt(trimmed(line)), reply.text));
            result.failure.line = number;
            return result;
        }
        result.output += reply.text;
    }
    timeline.playOn(controllers, [](const Battle& now) { return !unitToAnswer(now.world()); });
    if (timeline.head().state().conversation)
        expectAccepted(timeline.submit(Leave{}));
    if (const std::optional<UnitId> unit = timeline.head().activeUnit(); unit && isTurnTaken(timeline))
        expectAccepted(timeline.submit(EndTurn{*unit}));
    timeline.playOn(controllers);
    return result;
}

} // namespace sandtable
