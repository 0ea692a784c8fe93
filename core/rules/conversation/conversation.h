#pragma once

#include "core/rules/command.h"
#include "core/rules/world.h"

#include <functional>
#include <stop_token>

// Talking, under any clock. The battle reads passages that the story has already given, and never runs Ink.

namespace sandtable {

/// Whether the listener has a story and would tell it, however far away it is.
std::optional<Refusal> checkListener(const World& world, UnitId unit, UnitId listener);
/// Whom E would talk to: the nearest unit that can be talked to from here.
std::optional<UnitId> nearestListener(const World& world, UnitId unit);

std::optional<Refusal> check(const World& world, const Talk& command);
std::optional<Refusal> check(const World& world, const Choose& command);
std::optional<Refusal> check(const World& world, const Leave& command);

void carryOut(World& world, const Talk& command, Events& events);
void carryOut(World& world, const Choose& command, Events& events);
void carryOut(World& world, const Leave& command, Events& events);

/// A story effect: begins a conversation between the two at its knot, in the bearer's story or else the other's.
void enterStory(World& world, const Effect& effect, UnitId bearer, UnitId other, Events& events);

using StoryWork = std::function<void(const std::stop_token&)>;

/// What lifts a refusal of StoryNotReady. It can take seconds, and may be done on any thread.
StoryWork storyWorkFor(const World& world, const Command& command);
/// What lies behind a refusal of StoryFault.
const Diagnostic& storyFaultOf(const World& world, const Command& command);

/// The next step of the hero's listed choices.
struct Cue {
    UnitId listener{};
    /// A choice, or beginStory.
    int input = beginStory;
};

/// Empty for any unit but the hero, who is the party's first standing one, and once the lists are used up or left.
std::optional<Cue> cueFor(const World& world, UnitId unit);
/// What the talker's AI does in the open conversation: the hero's or the effect's listed choice, or else Leave.
Command cuedAnswer(const World& world);

} // namespace sandtable
