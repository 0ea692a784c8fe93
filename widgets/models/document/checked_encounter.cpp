#include "widgets/models/document/checked_encounter.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/scenario/validation.h"
#include "core/story/ink.h"

namespace sandtable {

CheckedEncounter checkWithStories(const Encounter& encounter, const QString& path, const std::stop_token& stop)
{
    CheckedEncounter checked{{}, {}, whyRulebookIsMissing(encounter, path)};
    if (!checked.problems.empty())
        return checked;
    OpenedStories stories =
        StoryShelf(makeInkNarrator).open(encounter, readStories(encounter, path.toStdString()), stop);
    checked.scenario = checkEncounter(encounter, checked.problems, stories.dialogues);
    checked.dialogues = std::move(stories.dialogues);
    append(checked.problems, stories.diagnostics);
    append(checked.problems, unknownKeyWarnings(encounter));
    if (hasErrors(checked.problems))
        checked.scenario.reset();
    return checked;
}

Diagnostics whyRulebookIsMissing(const Encounter& encounter, const QString& path)
{
    if (encounter.rulebook || rulebookNameOf(encounter).empty())
        return {};
    // Trying again gives the reason.
    Encounter again = encounter;
    Diagnostics reasons;
    attachRulebook(again, path.toStdString(), reasons);
    return hasErrors(reasons) ? reasons : Diagnostics();
}

} // namespace sandtable
