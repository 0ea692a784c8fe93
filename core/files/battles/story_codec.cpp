#include "core/files/battles/story_codec.h"

#include "core/base/strings.h"
#include "core/files/encounters/story_files.h"
#include "core/scenario/story_effects.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

OutJson exchangeJson(const std::string& unit, const Exchange& exchange, const OutJson& previous)
{
    OutJson lines = OutJson::array();
    for (const StoryLine& line : exchange.passage.lines)
        lines.push_back({{"text", line.text}, {"tags", line.tags}});
    OutJson json{{"unit", unit},
                 {"after", previous},
                 {"input", exchange.input},
                 {"storySeed", exchange.storySeed},
                 {"lines", lines},
                 {"choices", exchange.passage.choices},
                 {"heldOver", exchange.passage.isHeldOver}};
    if (exchange.knot)
        json["knot"] = *exchange.knot;
    if (const std::optional<Diagnostic>& fault = exchange.passage.fault)
        json[fault->path == missingKnot ? "noKnot" : "fault"] = fault->message;
    return json;
}

std::optional<std::vector<std::string>> textsOf(const Json* json)
{
    if (json == nullptr || !json->is_array() || !std::ranges::all_of(*json, &Json::is_string))
        return std::nullopt;
    return json->get<std::vector<std::string>>();
}

std::optional<std::string> textOf(const Json* json)
{
    return json != nullptr && json->is_string() ? std::optional(json->get<std::string>()) : std::nullopt;
}

std::optional<int> countOf(const Json& object, std::string_view key, std::int64_t most)
{
    const Json* json = memberOf(object, key);
    const std::int64_t count = json != nullptr ? wholeOf(*json).value_or(-1) : -1;
    return count >= 0 && count <= most ? std::optional(static_cast<int>(count)) : std::nullopt;
}

std::optional<StorySource> sourceOf(const Json* json)
{
    const std::optional<std::string> main = json != nullptr ? textOf(memberOf(*json, "main")) : std::nullopt;
    const Json* files = main ? memberOf(*json, "files") : nullptr;
    if (files == nullptr || !files->is_object() || !files->contains(*main))
        return std::nullopt;
    StorySource source{.main = *main};
    for (const auto& [name, text] : files->get_ref<const Json::object_t&>()) {
        if (!text.is_string() || !staysInFolder(name))
            return std::nullopt;
        source.files[name] = text.get<std::string>();
    }
    return source;
}

std::optional<Passage> passageOf(const Json& json)
{
    const Json* lines = memberOf(json, "lines");
    const auto choices = textsOf(memberOf(json, "choices"));
    if (lines == nullptr || !lines->is_array() || !choices)
        return std::nullopt;
    const Json* heldOver = memberOf(json, "heldOver");
    Passage passage{.choices = *choices, .isHeldOver = heldOver != nullptr && *heldOver == true};
    if (const auto message = textOf(memberOf(json, "fault")))
        passage.fault = errorAt({}, *message);
    if (const auto message = textOf(memberOf(json, "noKnot")))
        passage.fault = errorAt(std::string(missingKnot), *message);
    for (const Json& line : *lines) {
        const auto text = textOf(memberOf(line, "text"));
        const auto tags = textsOf(memberOf(line, "tags"));
        if (!text || !tags)
            return std::nullopt;
        passage.lines.push_back({*text, *tags});
    }
    return passage;
}

struct Recorded {
    const Dialogue* dialogue;
    const Exchange* exchange;
};

std::optional<Recorded> recordPassage(const Json& json, const Dialogues& dialogues, std::span<const Recorded> earlier)
{
    const auto dialogue = dialogues.find(textOf(memberOf(json, "unit")).value_or(""));
    std::optional<Passage> passage = passageOf(json);
    if (dialogue == dialogues.end() || !passage)
        return std::nullopt;
    const Exchange* previous = nullptr;
    if (const Json* after = memberOf(json, "after"); after != nullptr && !after->is_null()) {
        const std::optional<int> index = countOf(json, "after", std::ssize(earlier) - 1);
        if (!index || earlier[static_cast<std::size_t>(*index)].dialogue != dialogue->second.get())
            return std::nullopt;
        previous = earlier[static_cast<std::size_t>(*index)].exchange;
    }
    const auto input = countOf(json, "input", previous != nullptr ? std::ssize(previous->passage.choices) : 0);
    const auto seed = countOf(json, "storySeed", storySeedCount);
    const auto knot = textOf(memberOf(json, "knot"));
    if (!input || !seed || (memberOf(json, "knot") != nullptr && (!knot || *input != beginStory)))
        return std::nullopt;
    passage->usedLuck = *seed != 0;
    return Recorded{dialogue->second.get(),
                    dialogue->second->record(previous, {*input, knot}, *seed, std::move(*passage))};
}

} // namespace

OutJson storiesJson(const Scenario& scenario)
{
    OutJson stories = OutJson::object();
    for (const UnitId id : scenario.unitIds())
        if (const ScenarioUnit& unit = scenario.unit(id); unit.dialogue)
            stories[unit.spec.story.file] = {{"main", unit.dialogue->source().main},
                                             {"files", unit.dialogue->source().files}};
    // It decides how far ahead a story's entrances are played.
    for (const UnitId id : scenario.unitIds())
        if (const ScenarioUnit& unit = scenario.unit(id);
            !unit.entrances.isEmpty() && unit.dialogue->setup().isLuckless)
            stories[unit.spec.story.file]["luckless"] = true;
    return stories;
}

std::vector<OutJson> passagesJson(const Timeline& timeline)
{
    std::vector<OutJson> passages;
    for (const UnitId id : timeline.scenario().unitIds()) {
        const ScenarioUnit& unit = timeline.scenario().unit(id);
        std::map<const Exchange*, OutJson> indices{{nullptr, OutJson()}};
        const auto add = [&](std::vector<const Exchange*> path) {
            // Ink has already gone past what is held over, so it could not give that again.
            while (const Exchange* next = path.empty() ? nullptr : unit.dialogue->find(path.back(), beginStory, 0)) {
                if (!next->passage.isHeldOver)
                    break;
                path.push_back(next);
            }
            for (const Exchange* exchange : path)
                if (indices.emplace(exchange, passages.size()).second)
                    passages.push_back(exchangeJson(unit.spec.id, *exchange, indices.at(exchange->previous)));
        };
        const auto addEntrances = [&](const Exchange* place, int seed) {
            unit.entrances.explore(place, [&](const Exchange* last, const StoryInput& input) {
                const Exchange* next = unit.dialogue->find(last, input, seed);
                if (!indices.contains(next))
                    add(pathTo(next));
                return next;
            });
        };
        const std::vector<const Exchange*> heard = pathTo(timeline.head().world().unit(id).story);
        add(heard);
        std::ranges::for_each(unit.rehearsals, add);
        forEachListedPlace(unit, addEntrances);
        for (const Exchange* place : heard)
            addEntrances(place, timeline.head().state().storySeed);
    }
    return passages;
}

bool recordsIndependentLuck(const Scenario& scenario, std::span<const OutJson> passages)
{
    return std::ranges::any_of(passages, [&](const OutJson& passage) {
        const UnitId teller = scenario.findUnit(passage["unit"].get<std::string>()).value();
        return passage["storySeed"] != 0 && !scenario.unit(teller).dialogue->setup().hasInksLuck;
    });
}

Result<Dialogues> dialoguesFromJson(const Encounter& encounter, const Json& replay, const NarratorMaker& makeNarrator)
{
    Dialogues dialogues;
    std::map<std::string, std::shared_ptr<Narrator>> narrators;
    const Json* stories = memberOf(replay, "stories");
    const Json* passages = memberOf(replay, "passages");
    const auto usedLuck = [](const Json& json) { return countOf(json, "storySeed", storySeedCount) > 0; };
    const bool hasInksLuck = passages != nullptr && std::ranges::any_of(*passages, usedLuck)
        && textOf(memberOf(replay, "storyLuck")) != independentLuck;
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        const UnitEntry& unit = encounter.units[index];
        const StorySpec story = resolve(encounter, unit).story;
        if (story.file.empty())
            continue;
        const std::optional<StorySource> source =
            sourceOf(stories != nullptr ? memberOf(*stories, story.file) : nullptr);
        if (!source)
            return tl::make_unexpected(
                errorAt("stories." + excerpt(story.file),
                        R"(a replay needs this story's "main" and its "files", all in one folder)"));
        std::shared_ptr<Narrator>& narrator = narrators[story.file];
        if (!narrator && makeNarrator)
            narrator = makeNarrator(*source);
        StorySetup setup = storySetupOf(encounter, index);
        setup.hasInksLuck = hasInksLuck;
        const Json* luckless = memberOf(*memberOf(*stories, story.file), "luckless");
        setup.isLuckless = luckless != nullptr && *luckless == true;
        dialogues.emplace(unit.id, std::make_shared<Dialogue>(*source, std::move(setup), narrator));
    }

    std::vector<Recorded> recorded;
    for (const Json& json : passages != nullptr ? *passages : Json::array()) {
        const std::optional<Recorded> passage = recordPassage(json, dialogues, recorded);
        if (!passage)
            return tl::make_unexpected(errorAt(fmt::format("passages[{}]", recorded.size()),
                                               foundButAllowed(foundText(json), "a passage as a replay records it")));
        recorded.push_back(*passage);
    }
    return dialogues;
}

} // namespace sandtable
