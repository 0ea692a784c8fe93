#pragma once

#include "core/base/dice.h"
#include "core/dialogue/narrator.h"

#include <mutex>
#include <tuple>

namespace sandtable {

/// Few enough to rehearse a conversation under each before a batch.
inline constexpr int storySeedCount = 100;

/// From 1.
constexpr int storySeedOf(BattleSeed seed)
{
    return 1 + static_cast<int>((scramble(seed.seed) % storySeedCount + seed.run % storySeedCount) % storySeedCount);
}

/// One input to a story, and what came of it. It stands for the whole path that led there.
struct Exchange {
    /// Null for the first.
    const Exchange* previous = nullptr;
    int input = beginStory;
    /// 0 when every seed gives this.
    int storySeed = 0;
    /// How many exchanges the path has, this one included.
    std::size_t depth = 1;
    Passage passage;
    Ending ending = Ending::None;
    /// Where an effect entered the story, as in a StoryInput.
    std::optional<std::string> knot = {};
};

/// A story, set up one way, as the tree of all the exchanges that have been asked for. A battle only reads what is
/// already here, so it never waits for Ink. Threads may share it.
class Dialogue {
public:
    /// Without a narrator it can give only what is recorded in it.
    Dialogue(StorySource source, StorySetup setup, std::shared_ptr<Narrator> narrator);

    const StorySource& source() const { return m_source; }
    const StorySetup& setup() const { return m_setup; }

    /// Null if it has not been played yet.
    const Exchange* find(const Exchange* previous, const StoryInput& input, int storySeed) const;
    /// Plays it if need be. Null only when stopped.
    const Exchange* fetch(const Exchange* previous, const StoryInput& input, int storySeed,
                          const std::stop_token& stop = {}) const;
    const Exchange* record(const Exchange* previous, const StoryInput& input, int storySeed, Passage passage) const;

private:
    StorySource m_source;
    StorySetup m_setup;
    std::shared_ptr<Narrator> m_narrator;
    mutable std::recursive_mutex m_mutex;
    mutable std::map<const Exchange*, std::map<std::pair<StoryInput, int>, Exchange>> m_exchanges;
};

/// By unit id.
using Dialogues = std::map<std::string, std::shared_ptr<const Dialogue>, std::less<>>;

/// First to last.
std::vector<const Exchange*> pathTo(const Exchange* last);

/// A list of choices, played through.
struct Rehearsal {
    std::vector<const Exchange*> path;
    /// The index of the first choice that was not on offer.
    std::optional<std::size_t> badChoice;
};

using ExchangeSource = std::function<const Exchange*(const Exchange* previous, int input)>;

/// Talks again whenever the story has ended. It stops at a fault, a bad choice or a missing exchange and, unless told
/// otherwise, at hostility.
Rehearsal rehearse(std::span<const int> choices, const ExchangeSource& next, bool stopsAtHostility = true);

/// Why the rehearsal's bad choice is bad.
std::string describeBadChoice(const Rehearsal& rehearsal, std::span<const int> choices);

} // namespace sandtable
