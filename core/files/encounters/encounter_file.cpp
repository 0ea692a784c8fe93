#include "core/files/encounters/encounter_file.h"

#include "core/files/encounters/rulebook_file.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/text_file.h"
#include "core/model/field_path.h"
#include "core/model/inert_fields.h"
#include "core/model/limits.h"
#include "core/scenario/board_checks.h"
#include "core/scenario/formula_checks.h"
#include "core/scenario/side_checks.h"
#include "core/scenario/validation.h"
#include "core/wording/variant_text.h"
#include "core/wording/warnings.h"

namespace sandtable {
namespace {

void attachAndOverride(Encounter& encounter, const std::string& path, std::span<const std::string> overrides,
                       const std::string& variant, Diagnostics& found)
{
    // Which rulebook it is must be settled before anything in it can be set.
    for (const bool namesRulebook : {true, false}) {
        for (const std::string& assignment : overrides) {
            if (assignment.starts_with("rulebook=") != namesRulebook)
                continue;
            if (const Result<void> applied = applyOverride(encounter, assignment); !applied)
                found.push_back(applied.error());
            else if (namesRulebook)
                encounter.rulebook.reset();
        }
        if (namesRulebook && !encounter.rulebook)
            attachRulebook(encounter, path, found);
        if (namesRulebook && !variant.empty() && !hasErrors(found))
            if (const Result<void> turned = turnIntoVariant(encounter, variant); !turned)
                found.push_back(errorAt("--variant", turned.error().message));
    }
}

} // namespace

ScenarioPtr checkEncounter(Encounter encounter, Diagnostics& diagnostics, const Dialogues& dialogues)
{
    const Diagnostics strays =
        rulebookNameOf(encounter).empty() || encounter.rulebook ? strayStatWarnings(encounter) : Diagnostics();
    append(diagnostics, misspeltSideWarnings(encounter));
    append(diagnostics, inertTerrainWarnings(encounter));
    append(diagnostics, boardWarnings(encounter));
    // Rules are entered, and checked, before there is anybody on the map.
    if (encounter.units.empty() && !hasErrors(validateModel(encounter)))
        append(diagnostics, checkKnownAttacks(encounter, Severity::Warning));
    const auto scenario = Scenario::compile(std::move(encounter), dialogues);
    append(diagnostics, scenario ? playWarnings(**scenario) : scenario.error());
    append(diagnostics, strays);
    if (scenario) {
        append(diagnostics, checkKnownAttacks((*scenario)->source(), Severity::Warning));
        append(diagnostics, variantWarnings((*scenario)->source()));
    }
    return scenario.value_or(nullptr);
}

ScenarioPtr loadScenario(const std::string& path, std::span<const std::string> overrides, Diagnostics& diagnostics,
                         const NarratorMaker& makeNarrator, const std::string& variant)
{
    Diagnostics found;
    std::optional<Encounter> encounter;
    if (const Result<std::string> text = readTextFile(path, limits::encounterBytes, &found))
        encounter = readEncounter(*text, found);
    else
        found.push_back(text.error());

    ScenarioPtr scenario;
    if (encounter)
        attachAndOverride(*encounter, path, overrides, variant, found);
    const std::string rulebookPath = encounter ? rulebookPathOf(*encounter, path) : "";
    if (encounter && !hasErrors(found)) {
        const OpenedStories stories = StoryShelf(makeNarrator).open(*encounter, readStories(*encounter, path));
        scenario = checkEncounter(std::move(*encounter), found, stories.dialogues);
        append(found, stories.diagnostics);
    }
    for (const std::string& assignment : scenario ? overrides : std::span<const std::string>()) {
        for (const Diagnostic& warning :
             inertPathWarnings(scenario->source(), assignment.substr(0, assignment.find('='))))
            if (std::ranges::find(found, warning) == found.end())
                found.push_back(warning);
    }
    attributeToRulebook(found, rulebookPath);
    attributeTo(found, path);
    append(diagnostics, found);
    return hasErrors(found) ? nullptr : scenario;
}

} // namespace sandtable
