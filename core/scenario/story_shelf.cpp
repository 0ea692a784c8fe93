#include "core/scenario/story_shelf.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"
#include "core/model/limits.h"
#include "core/model/owner.h"
#include "core/scenario/scenario.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

// Typing in a form makes a new setup for each letter.
constexpr std::size_t mostSetupsKept = limits::units + 64;

// A compiled story keeps no places, so the tag is looked for in the text.
void locateTag(const StorySource& source, const std::string& tag, Diagnostic& diagnostic)
{
    diagnostic.file = source.folder + source.main;
    for (const auto& [name, text] : source.files) {
        const std::size_t at = name.ends_with(".json") ? std::string::npos : text.find(tag);
        if (at == std::string::npos)
            continue;
        diagnostic.file = source.folder + name;
        diagnostic.line = 1 + static_cast<int>(std::ranges::count(std::string_view(text).substr(0, at), '\n'));
        return;
    }
}

Diagnostics checkTags(const Encounter& encounter, const StorySource& source, const StoryFacts& facts)
{
    const std::vector<std::string> ids = collected(encounter.units, &UnitEntry::id);
    Diagnostics warnings;
    for (const std::string& text : facts.tags) {
        const StoryTag tag = parseTag(text);
        if (tag.kind == StoryTag::Kind::Speaker || tag.subject.empty() || isAmong(ids, tag.subject))
            continue;
        warnings.push_back(
            warningAt({}, fmt::format("the tag {} names no unit{}", inQuotes(text), suggestion(tag.subject, ids))));
        locateTag(source, text, warnings.back());
    }
    return warnings;
}

Diagnostics checkRehearsals(const Dialogue& dialogue, std::span<const int> choices, const std::stop_token& stop)
{
    // With no list, only the opening is played, and under one seed.
    const std::vector<int> opening{beginStory};
    const int seeds = choices.empty() ? 1 : storySeedCount;
    std::string complaint;
    int badSeeds = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Rehearsal rehearsal = rehearse(choices.empty() ? opening : choices, [&](const Exchange* last, int input) {
            return dialogue.fetch(last, input, seed, stop);
        });
        if (!rehearsal.path.empty() && rehearsal.path.back()->passage.fault)
            return {*rehearsal.path.back()->passage.fault};
        if (rehearsal.badChoice && badSeeds++ == 0)
            complaint = describeBadChoice(rehearsal, choices);
    }
    if (badSeeds == 0)
        return {};
    if (badSeeds == seeds)
        return {errorAt("story.choices", complaint)};
    return {warningAt(
        "story.choices",
        fmt::format("in {}% of battles the story's luck cuts the list short: {}", badSeeds * 100 / seeds, complaint))};
}

void addFor(std::size_t unit, Diagnostics found, Diagnostics& all)
{
    for (Diagnostic& diagnostic : found)
        diagnostic.path = pathTo(Owner::ofUnit(unit), diagnostic.path.empty() ? "story.file" : diagnostic.path);
    append(all, found);
}

bool namesStoryEffect(const FieldValues& values)
{
    return std::ranges::any_of(values, [](const auto& field) {
        const auto* parts = std::get_if<Records>(&field.second);
        return parts != nullptr && std::ranges::any_of(parts->rows, [](const Record& part) {
                   return part.name == nameOf(EffectKind::Story) || namesStoryEffect(part.values);
               });
    });
}

} // namespace

StorySetup storySetupOf(const Encounter& encounter, std::size_t unit)
{
    const StorySpec story = resolve(encounter, encounter.units[unit]).story;
    const auto tellsIt = [&](const UnitEntry& other) {
        const Value* file = writtenValue(encounter, other, "story.file");
        return file != nullptr && storyNameOf(toText(*file)) == storyNameOf(story.file);
    };
    return {story.knot, story.values,
            static_cast<int>(std::ranges::count_if(std::span(encounter.units).first(unit), tellsIt))};
}

Diagnostics checkSetup(const StoryFacts& facts, const StorySetup& setup)
{
    Diagnostics found;
    if (const std::optional<std::string> lack = checkKnot(facts, setup.knot))
        found.push_back(errorAt("story.knot", *lack));
    std::vector<std::string> names = facts.variables;
    names.insert(names.end(), facts.externals.begin(), facts.externals.end());
    for (const auto& [name, value] : setup.values)
        if (!isAmong(names, name))
            found.push_back(warningAt("story.values",
                                      fmt::format("the story has no variable or EXTERNAL function {}{}", inQuotes(name),
                                                  suggestion(name, names))));
    for (const std::string& name : facts.bareExternals)
        if (!setup.values.contains(name))
            found.push_back(warningAt(
                "story.values", fmt::format("the EXTERNAL function {} has no value, so it gives 0", inQuotes(name))));
    return found;
}

StoryShelf::StoryShelf(NarratorMaker makeNarrator)
    : m_makeNarrator(std::move(makeNarrator))
{
}

OpenedStories StoryShelf::open(const Encounter& encounter, const StorySources& sources, const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_volumes, [&](const auto& volume) { return !sources.contains(volume.first); });
    OpenedStories opened;
    for (std::size_t unit = 0; unit < encounter.units.size(); ++unit) {
        const auto source = sources.find(resolve(encounter, encounter.units[unit]).story.file);
        if (source == sources.end())
            continue;
        if (!source->second)
            addFor(unit, {source->second.error()}, opened.diagnostics);
        else if (!m_makeNarrator)
            addFor(unit, {errorAt({}, "this program cannot play Ink stories")}, opened.diagnostics);
        else if (auto dialogue = openFor(encounter, unit, *source->second, opened, stop))
            opened.dialogues.emplace(encounter.units[unit].id, std::move(dialogue));
    }
    // Compiling plays ahead what effects need. Done here, where it can be stopped, it leaves the caller's no Ink to
    // run.
    const auto entersStories = [&](const Owner& owner) {
        return namesStoryEffect(settingsOf(encounter, owner).values);
    };
    if (!opened.dialogues.empty() && std::ranges::any_of(allOwners(encounter), entersStories))
        std::ignore = Scenario::compile(encounter, opened.dialogues, stop);
    return opened;
}

StoryShelf::Volume& StoryShelf::volumeFor(const std::string& file, const StorySource& source)
{
    Volume& volume = m_volumes[file];
    if (!volume.narrator || volume.source != source)
        volume = {source, m_makeNarrator(source)};
    return volume;
}

std::shared_ptr<const Dialogue> StoryShelf::openFor(const Encounter& encounter, std::size_t unit,
                                                    const StorySource& source, OpenedStories& opened,
                                                    const std::stop_token& stop)
{
    const StorySpec story = resolve(encounter, encounter.units[unit]).story;
    Volume& volume = volumeFor(story.file, source);
    const std::optional<StoryFacts> facts = volume.narrator->facts(stop);
    if (!facts)
        return nullptr;
    // What is wrong with the story itself is said once, however many units tell it.
    if (opened.facts.emplace(story.file, *facts).second) {
        addFor(unit, facts->diagnostics, opened.diagnostics);
        addFor(unit, checkTags(encounter, source, *facts), opened.diagnostics);
    }
    if (hasErrors(facts->diagnostics))
        return nullptr;

    StorySetup setup = storySetupOf(encounter, unit);
    // Without luck, its tellers can share what has been played.
    setup.isLuckless = !facts->usesLuck;
    if (setup.isLuckless)
        setup.teller = 0;
    const Diagnostics setupProblems = checkSetup(*facts, setup);
    addFor(unit, setupProblems, opened.diagnostics);
    if (hasErrors(setupProblems))
        return nullptr;

    const auto known = std::ranges::find(volume.dialogues, setup, &Dialogue::setup);
    std::shared_ptr<const Dialogue> dialogue = known != volume.dialogues.end() ? *known : nullptr;
    if (!dialogue) {
        if (volume.dialogues.size() == mostSetupsKept)
            volume.dialogues.erase(volume.dialogues.begin());
        dialogue = volume.dialogues.emplace_back(std::make_shared<Dialogue>(source, setup, volume.narrator));
    }
    addFor(unit, checkRehearsals(*dialogue, story.choices, stop), opened.diagnostics);
    return dialogue;
}

} // namespace sandtable
