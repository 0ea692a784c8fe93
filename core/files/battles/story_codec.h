#pragma once

#include "core/files/text/json.h"
#include "core/play/timeline.h"

// A replay's stories and the passages that it needs, as JSON, both ways.

namespace sandtable {

/// By `story.file`: the text, so that a saved fight can go on.
OutJson storiesJson(const Scenario& scenario);

/// Every passage of the timeline, of the hero's listed choices and of what effects may enter from those, so that
/// playing it again needs no Ink.
std::vector<OutJson> passagesJson(const Timeline& timeline);

/// A replay's `storyLuck`. Without it, any luck in its passages is that of Ink's own generator.
inline constexpr std::string_view independentLuck = "independent";
bool recordsIndependentLuck(const Scenario& scenario, std::span<const OutJson> passages);

Result<Dialogues> dialoguesFromJson(const Encounter& encounter, const Json& replay, const NarratorMaker& makeNarrator);

} // namespace sandtable
