#include "core/files/battles/replay_file.h"

#include "core/base/strings.h"
#include "core/files/battles/report_codec.h"
#include "core/files/battles/story_codec.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "core/model/owner.h"
#include "core/scenario/role_table.h"
#include "core/wording/command_text.h"

#include <fmt/format.h>

#include <functional>
#include <utility>

namespace sandtable {
namespace {

// The encounter sits one level down and its rulebook two, and each may itself be as deep as the limit.
constexpr std::size_t deepestReplay = limits::nesting + 2;

template <typename Items>
std::string listOfLines(const Items& items, std::string_view indent)
{
    std::string text = "[";
    for (const OutJson& item : items)
        text += fmt::format("{}\n{}  {}", text.size() > 1 ? "," : "", indent, dumped(item));
    return fmt::format("{}\n{}]", text, indent);
}

std::string indented(std::string_view text)
{
    std::string result;
    for (const char letter : trimmed(text))
        result += letter == '\n' ? std::string_view("\n  ") : std::string_view(&letter, 1);
    return result;
}

OutJson entryJson(const Scenario& scenario, const Entry& entry)
{
    OutJson json{{"command", toLine(scenario, entry.command)}};
    if (entry.origin.behavior)
        json["behavior"] = infoOf(*entry.origin.behavior).name;
    if (entry.origin.continuesDecision)
        json["continues"] = true;
    return json;
}

Result<Entry> readEntry(const Scenario& scenario, const Json& json)
{
    const Json* line = memberOf(json, "command");
    if (line == nullptr || !line->is_string())
        return failure(foundButAllowed(foundText(json), R"(an object such as {"command": "end ada"})"));
    const Result<Command> command = splitWords(line->get_ref<const std::string&>()).and_then([&](const auto& words) {
        return parseCommand(scenario, words);
    });
    if (!command)
        return tl::make_unexpected(command.error());

    Entry entry{*command, {}, 0};
    if (const Json* name = memberOf(json, "behavior")) {
        const auto known = std::ranges::find_if(allBehaviors(), [&](const auto& info) { return *name == info.name; });
        if (known == allBehaviors().end())
            return failure(foundButAllowed(foundText(*name), "the name of a behaviour"));
        entry.origin.behavior = known->behavior;
    }
    const Json* continues = memberOf(json, "continues");
    entry.origin.continuesDecision = continues != nullptr && *continues == true;
    return entry;
}

Result<std::vector<Entry>> readEntries(const Scenario& scenario, const Json& list)
{
    if (!list.is_array())
        return tl::make_unexpected(errorAt("commands", foundButAllowed(foundText(list), "a list of commands")));
    std::vector<Entry> entries;
    for (const Json& json : list) {
        const Result<Entry> entry = readEntry(scenario, json);
        if (!entry)
            return tl::make_unexpected(errorAt(fmt::format("commands[{}]", entries.size()), entry.error().message));
        entries.push_back(*entry);
    }
    return entries;
}

// Plays the entries while they give the stored events, and returns the first step that does not.
std::optional<std::size_t> playAgain(Timeline& timeline, std::span<const Entry> entries, const BattleReport& stored)
{
    const auto agreesFrom = [&](std::size_t first) {
        const std::span<const Event> events = timeline.events();
        return events.size() <= stored.events.size()
            && std::ranges::equal(events.subspan(first), std::span(stored.events).first(events.size()).subspan(first));
    };
    if (!agreesFrom(0))
        return 0;
    for (const Entry& entry : entries) {
        const std::size_t eventsBefore = timeline.events().size();
        if (timeline.submit(entry.command, entry.origin))
            return timeline.lastStep() + 1;
        if (!agreesFrom(eventsBefore))
            return timeline.lastStep();
    }
    return reportOf(timeline) == stored ? std::nullopt : std::optional(timeline.lastStep());
}

std::string bareName(const std::string& path)
{
    return path.substr(path.find_last_of("/\\:") + 1);
}

ScenarioPtr readScenario(const Json& root, Diagnostics& diagnostics, const NarratorMaker& makeNarrator)
{
    Diagnostics found;
    std::optional<Encounter> encounter = encounterFromJson(root["encounter"], found);
    // The rulebook is the replay's own copy, which a save must never write over some file of that name.
    if (encounter && encounter->rulebook)
        encounter->settings.values["rulebook"] = bareName(rulebookNameOf(*encounter));
    const Result<Dialogues> dialogues = encounter ? dialoguesFromJson(*encounter, root, makeNarrator) : Dialogues();
    if (!dialogues) {
        diagnostics.push_back(dialogues.error());
        return nullptr;
    }
    ScenarioPtr scenario = encounter ? checkEncounter(std::move(*encounter), found, *dialogues) : nullptr;
    for (Diagnostic& diagnostic : found)
        diagnostic.path = diagnostic.path.empty() ? "encounter" : "encounter." + diagnostic.path;
    append(diagnostics, found);
    return scenario;
}

std::string playersLine(const Scenario& scenario, const Players& players)
{
    OutJson json;
    for (const SideId side : players.people)
        json["sides"].push_back(scenario.sideName(side));
    if (players.hero)
        json["hero"] = scenario.unit(*players.hero).spec.id;
    return json.is_null() ? "" : fmt::format("  \"players\": {},\n", dumped(json));
}

std::string storyLines(const Scenario& scenario, std::span<const OutJson> passages)
{
    const OutJson stories = storiesJson(scenario);
    if (stories.empty())
        return {};
    return fmt::format(
        "{}  \"stories\": {},\n  \"passages\": {},\n",
        recordsIndependentLuck(scenario, passages) ? fmt::format("  \"storyLuck\": \"{}\",\n", independentLuck) : "",
        dumped(stories), listOfLines(passages, "  "));
}

Result<Players> readPlayers(const Scenario& scenario, const Json* json)
{
    Players players;
    if (json == nullptr)
        return players;
    const Json* sides = memberOf(*json, "sides");
    const Json* hero = memberOf(*json, "hero");
    for (const SideId side : scenario.sideIds())
        if (sides != nullptr && std::find(sides->begin(), sides->end(), scenario.sideName(side)) != sides->end())
            players.people.insert(side);
    for (const UnitId unit : scenario.unitIds())
        if (hero != nullptr && *hero == scenario.unit(unit).spec.id)
            players.hero = unit;
    if (sides == nullptr || sides->size() != players.people.size() || (hero != nullptr && !players.hero))
        return tl::make_unexpected(
            errorAt("players", foundButAllowed(foundText(*json), R"("sides" and "hero" that the encounter has)")));
    return players;
}

std::string bookmarkLines(const Bookmarks& bookmarks)
{
    std::vector<OutJson> list;
    for (const auto& [step, note] : bookmarks) {
        list.push_back(OutJson{{"step", step}});
        if (!note.empty())
            list.back()["note"] = note;
    }
    return list.empty() ? "" : fmt::format("  \"bookmarks\": {},\n", listOfLines(list, "  "));
}

bool isNote(const Json& json)
{
    return json.is_string()
        && std::cmp_less_equal(
               std::ranges::count_if(json.get_ref<const std::string&>(), std::not_fn(isUtf8Continuation)),
               limits::noteLetters);
}

Result<Bookmarks> readBookmarks(const Json* list, std::size_t lastStep)
{
    const auto refuse = [](const std::string& path, const Json& found, const std::string& allowed) {
        return tl::make_unexpected(errorAt(path, foundButAllowed(foundText(found), allowed)));
    };
    Bookmarks bookmarks;
    if (list == nullptr)
        return bookmarks;
    if (!list->is_array() || list->size() > limits::bookmarks)
        return refuse("bookmarks", *list, fmt::format("a list of up to {} bookmarks", limits::bookmarks));
    for (const Json& json : *list) {
        const std::string path = fmt::format("bookmarks[{}]", bookmarks.size());
        const Json* step = memberOf(json, "step");
        const Json* note = memberOf(json, "note");
        if (step == nullptr)
            return refuse(path, json, R"(an object such as {"step": 12, "note": "Too easy from here"})");
        if (note != nullptr && !isNote(*note))
            return refuse(path + ".note", *note, fmt::format("text of up to {} characters", limits::noteLetters));
        const std::int64_t number = wholeOf(*step).value_or(-1);
        if (number < 0 || std::cmp_greater(number, lastStep)
            || !bookmarks.emplace(static_cast<std::size_t>(number), note != nullptr ? note->get<std::string>() : "")
                    .second)
            return refuse(path + ".step", *step,
                          fmt::format("a step from 0 to {} that has no other bookmark", lastStep));
    }
    return bookmarks;
}

Result<Replay> readBattle(const ScenarioPtr& scenario, const Json& root)
{
    Result<BattleReport> stored = reportFromJson(*scenario, root["result"], "result");
    if (!stored)
        return tl::make_unexpected(stored.error());
    const Result<std::vector<Entry>> entries = readEntries(*scenario, root["commands"]);
    if (!entries)
        return tl::make_unexpected(entries.error());
    const Json* savedStep = memberOf(root, "step");
    const std::int64_t step = savedStep != nullptr ? wholeOf(*savedStep).value_or(-1) : 0;
    if (step < 0)
        return tl::make_unexpected(
            errorAt("step", foundButAllowed(foundText(*savedStep), "a whole number, 0 or more")));

    const Result<Players> players = readPlayers(*scenario, memberOf(root, "players"));
    if (!players)
        return tl::make_unexpected(players.error());

    Timeline timeline(scenario, stored->seed);
    const std::optional<std::size_t> differs = playAgain(timeline, *entries, *stored);
    if (differs)
        timeline = timeline.branchAt(std::max<std::size_t>(*differs, 1) - 1);
    // The steps of a recording that cannot be played again are not known, but none has more of them than commands.
    Result<Bookmarks> bookmarks =
        readBookmarks(memberOf(root, "bookmarks"), differs ? entries->size() : timeline.lastStep());
    if (!bookmarks)
        return tl::make_unexpected(bookmarks.error());
    const std::size_t shown = std::min(static_cast<std::size_t>(step), timeline.lastStep());
    return Replay{std::move(timeline), std::move(*stored), shown, differs, *players, std::move(*bookmarks)};
}

Result<Json> readRoot(std::string_view text)
{
    Result<Json> root = parseJson(text, deepestReplay);
    if (!root)
        return root;
    if (const Result<void> format = checkFormat(*root, replayFormat, replayVersion); !format)
        return tl::make_unexpected(format.error());
    for (const char* key : {"encounter", "commands", "result"})
        if (!root->contains(key))
            return tl::make_unexpected(errorAt(key, "found nothing; a replay needs it"));
    return root;
}

} // namespace

std::string writeReplay(const Timeline& timeline, std::size_t step, const Players& players, const Bookmarks& bookmarks)
{
    const Scenario& scenario = timeline.scenario();
    std::vector<OutJson> commands;
    for (const Entry& entry : timeline.entries())
        commands.push_back(entryJson(scenario, entry));

    const OutJson report = toJsonValue(scenario, reportOf(timeline));
    std::vector<std::string> result;
    for (const auto& member : report.items())
        result.push_back(
            fmt::format("\"{}\": {}", member.key(),
                        member.value().is_array() ? listOfLines(member.value(), "    ") : dumped(member.value())));

    // The lowest version that plays it rightly, so that older releases open what they can.
    const std::vector<OutJson> passages = passagesJson(timeline);
    const Encounter played = encounterAsPlayed(scenario);
    const int version = std::max({recordsIndependentLuck(scenario, passages) || !bookmarks.empty() ? 2 : 1,
                                  versionNeeded(played, false), versionNeeded(played, true)});
    return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {},\n  \"step\": {},\n{}  \"encounter\": {},\n"
                       "{}  \"commands\": {},\n  \"result\": {{\n    {}\n  }}\n}}\n",
                       replayFormat, version, step, playersLine(scenario, players) + bookmarkLines(bookmarks),
                       indented(writeEncounter(played, RulebookText::Embedded)), storyLines(scenario, passages),
                       listOfLines(commands, "  "), fmt::join(result, ",\n    "));
}

std::optional<Replay> readReplay(std::string_view text, Diagnostics& diagnostics, const NarratorMaker& makeNarrator)
{
    const Result<Json> root = readRoot(text);
    if (!root) {
        diagnostics.push_back(root.error());
        return std::nullopt;
    }
    const ScenarioPtr scenario = readScenario(*root, diagnostics, makeNarrator);
    if (!scenario)
        return std::nullopt;
    Result<Replay> replay = readBattle(scenario, *root);
    if (!replay) {
        diagnostics.push_back(replay.error());
        return std::nullopt;
    }
    if (const std::optional<std::size_t> differs = replay->differsAtStep)
        diagnostics.push_back(
            warningAt({},
                      fmt::format("this version of the rules first differs from the recording at step {}; the recorded "
                                  "events are shown",
                                  *differs)));
    return std::move(*replay);
}

std::optional<Replay> loadReplay(const std::string& path, Diagnostics& diagnostics, const NarratorMaker& makeNarrator)
{
    Diagnostics found;
    const Result<std::string> text = readTextFile(path, limits::replayBytes, &found);
    if (!text)
        found.push_back(text.error());
    std::optional<Replay> replay = text ? readReplay(*text, found, makeNarrator) : std::nullopt;
    attributeTo(found, path);
    append(diagnostics, found);
    return replay;
}

bool isReplay(std::string_view text)
{
    return hasFormat(text, replayFormat, deepestReplay);
}

} // namespace sandtable
