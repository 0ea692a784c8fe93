#include "widgets/models/project/opening.h"

#include "core/editing/map_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"
#include "core/story/ink.h"

#include <QFileInfo>

namespace sandtable {
namespace {

// A rulebook is edited through an encounter that uses it.
std::optional<Opening> blankOnRulebook(const QString& path, Diagnostics& diagnostics)
{
    Encounter blank = blankEncounter(14, 10, true);
    blank.settings.values["rulebook"] = path.toStdString();
    attachRulebook(blank, {}, diagnostics);
    giveNewDefaults(blank);
    return blank.rulebook ? std::optional(Opening{std::move(blank)}) : std::nullopt;
}

Opening withItsRulebook(Encounter encounter, const QString& path)
{
    // If it cannot be read, the encounter still opens, and Problems says why.
    const bool holdsItsRulebook = encounter.rulebook.has_value();
    if (Diagnostics unused; !holdsItsRulebook)
        attachRulebook(encounter, path.toStdString(), unused);
    Origins origins = originsOf(encounter, path);
    if (holdsItsRulebook)
        origins.rulebook.reset();
    return {std::move(encounter), path, std::move(origins)};
}

} // namespace

std::optional<Opening> readOpening(const QString& path, Diagnostics& diagnostics)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const Result<std::string> text = readTextFile(path.toStdString(), limits::replayBytes);
    std::optional<Opening> opening;
    if (!text) {
        diagnostics.push_back(text.error());
    } else if (isRulebook(*text)) {
        opening = blankOnRulebook(absolute, diagnostics);
    } else if (!isReplay(*text)) {
        if (std::optional<Encounter> encounter = readEncounter(*text, diagnostics))
            opening = withItsRulebook(std::move(*encounter), absolute);
    } else if (std::optional<Replay> replay = readReplay(*text, diagnostics, makeInkNarrator)) {
        opening = Opening{replay->timeline.scenario().source()};
        opening->replay = std::move(replay);
    }
    attributeTo(diagnostics, path.toStdString());
    return opening;
}

void openIn(Workspace& workspace, Opening opening)
{
    workspace.document.reset(std::move(opening.encounter), opening.path,
                             opening.replay ? storiesOf(opening.replay->timeline.scenario()) : StorySources(),
                             std::move(opening.origins));
    if (opening.replay)
        workspace.branches.addReplay(std::move(*opening.replay));
}

} // namespace sandtable
