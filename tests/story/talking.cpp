#include "tests/story/talking.h"

#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/story_files.h"
#include "core/story/ink.h"
#include "core/wording/console.h"
#include "core/wording/event_text.h"

#include <QTest>

namespace sandtable::test {

Staging::Staging(std::string_view picture, Overrides overrides, const std::string& ink, const std::string& otherInk)
{
    QFETCH_GLOBAL(const QString, clock);
    overrides.insert(overrides.begin(),
                     {"rules.clock=" + clock.toStdString(), "b.hostile=false", "b.story.file=b.ink"});
    const Encounter encounter = encounterFrom(picture, overrides);
    static StoryShelf shelf(makeInkNarrator);
    const auto read = [&](const std::string& file) { return file == "b.ink" ? ink : otherInk; };
    const OpenedStories stories = shelf.open(encounter, readStories(encounter, {}, read));
    diagnostics = stories.diagnostics;
    scenario = checkEncounter(encounter, diagnostics, stories.dialogues);
}

std::string enter(Timeline& timeline, std::string_view lines)
{
    Controllers controllers(timeline.scenario());
    for (const QString& line : QString::fromStdString(std::string(lines)).split(';')) {
        Reply reply = runLine(timeline, controllers, line.toStdString());
        if (reply.storyWork) {
            reply.storyWork({});
            reply = runLine(timeline, controllers, line.toStdString());
        }
        if (reply.status != Reply::Status::Done)
            return reply.text;
    }
    return {};
}

std::string wordsIn(const Timeline& timeline)
{
    std::string words;
    for (const Event& event : timeline.events())
        if (const auto* speech = std::get_if<Said>(&event.what))
            words += std::string(words.empty() ? "" : " ") + std::string(speech->text);
    return words;
}

std::string logOf(const Timeline& timeline)
{
    std::string log;
    for (const Event& event : timeline.events())
        log += describe(timeline.scenario(), event.what) + '\n';
    return log;
}

bool isTalking(const Timeline& timeline)
{
    return timeline.head().state().conversation.has_value();
}

} // namespace sandtable::test
