#pragma once

#include "core/dialogue/dialogue.h"
#include "core/model/encounter.h"

namespace sandtable {

/// By the `story.file` that names them.
using StorySources = std::map<std::string, Result<StorySource>, std::less<>>;

struct OpenedStories {
    /// Of the units whose stories have no errors.
    Dialogues dialogues;
    /// By `story.file`.
    std::map<std::string, StoryFacts, std::less<>> facts;
    Diagnostics diagnostics;
};

/// As the unit's fields give it.
StorySetup storySetupOf(const Encounter& encounter, std::size_t unit);

/// What a setup asks for that the story does not have. Paths are `story.knot` and `story.values`.
Diagnostics checkSetup(const StoryFacts& facts, const StorySetup& setup);

/// Compiles and checks an encounter's stories, and keeps them for as long as they stay the same. Threads may share it.
class StoryShelf {
public:
    explicit StoryShelf(NarratorMaker makeNarrator);

    /// Also plays each unit's opening and, under every story seed, the hero's choices and what effects may enter, so
    /// that battles need no Ink. It can take seconds. Once stopped, its result is incomplete.
    OpenedStories open(const Encounter& encounter, const StorySources& sources, const std::stop_token& stop = {});

private:
    struct Volume {
        StorySource source;
        std::shared_ptr<Narrator> narrator;
        std::vector<std::shared_ptr<const Dialogue>> dialogues = {};
    };

    Volume& volumeFor(const std::string& file, const StorySource& source);
    std::shared_ptr<const Dialogue> openFor(const Encounter& encounter, std::size_t unit, const StorySource& source,
                                            OpenedStories& opened, const std::stop_token& stop);

    NarratorMaker m_makeNarrator;
    std::mutex m_mutex;
    std::map<std::string, Volume, std::less<>> m_volumes;
};

} // namespace sandtable
