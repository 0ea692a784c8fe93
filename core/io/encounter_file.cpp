#include "core/io/encounter_file.h"

#include "core/content/field_path.h"
#include "core/content/limits.h"
#include "core/io/story_files.h"
#include "core/io/text_file.h"
#include "core/rules/warnings.h"

namespace sandtable {

ScenarioPtr checkEncounter(Encounter encounter, Diagnostics& diagnostics, const Dialogues& dialogues)
{
    const auto scenario = Scenario::compile(std::move(encounter), dialogues);
    append(diagnostics, scenario ? playWarnings(**scenario) : scenario.error());
    return scenario.value_or(nullptr);
}

ScenarioPtr loadScenario(const std::string& path, std::span<const std::string> overrides, Diagnostics& diagnostics,
                         const NarratorMaker& makeNarrator)
{
    Diagnostics found;
    std::optional<Encounter> encounter;
    if (const Result<std::string> text = readTextFile(path, limits::encounterBytes))
        encounter = readEncounter(*text, found);
    else
        found.push_back(text.error());

    ScenarioPtr scenario;
    if (encounter) {
        for (const std::string& assignment : overrides)
            if (const Result<void> applied = applyOverride(*encounter, assignment); !applied)
                found.push_back(applied.error());
    }
    if (encounter && !hasErrors(found)) {
        const OpenedStories stories = StoryShelf(makeNarrator).open(*encounter, readStories(*encounter, path));
        scenario = checkEncounter(std::move(*encounter), found, stories.dialogues);
        append(found, stories.diagnostics);
    }
    attributeTo(found, path);
    append(diagnostics, found);
    return hasErrors(found) ? nullptr : scenario;
}

} // namespace sandtable
