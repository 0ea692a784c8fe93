#pragma once

#include "core/base/diagnostic.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

struct StoryLine {
    /// Empty where a line only carries tags.
    std::string text;
    std::vector<std::string> tags;

    bool operator==(const StoryLine&) const = default;
};

/// What a story gives between two choices.
struct Passage {
    std::vector<StoryLine> lines = {};
    /// Empty when the story has ended.
    std::vector<std::string> choices = {};
    /// Why the story broke down here.
    std::optional<Diagnostic> fault = {};
    /// Whether another seed could have given something else.
    bool usedLuck = false;
    /// The story's variables and where its choices lead, in no fixed form: equal text means an equal situation.
    std::string situation = {};
    /// It is the rest of the passage before, and took no input to the story.
    bool isHeldOver = false;
};

/// What a tag means to a battle.
struct StoryTag {
    enum class Kind : std::uint8_t { Hostile, Calm, Exit, Speaker, Unknown };

    Kind kind = Kind::Unknown;
    /// A unit's id; empty for the one whose story it is.
    std::string subject = {};

    bool operator==(const StoryTag&) const = default;
};

StoryTag parseTag(std::string_view tag);

enum class Ending : std::uint8_t { None, Peace, Hostility };

/// How the passage closes the conversation, by a tag or by being the story's last.
Ending endingOf(const Passage& passage);

/// The tags that stand before the words of a line, if any, and the lines that were written to follow them.
struct Lead {
    /// How many of the line's tags, from the first.
    std::size_t tags = 0;
    /// The next line with words, and the one after the last of those lines.
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A closing tag with no words before it is followed by a farewell, and is moved to the end of that. There is a lead
/// for each line.
void closeAfterFarewell(Passage& passage, std::span<const Lead> leads);

/// Where an exit tag is followed by lines that close a conversation in their turn, takes those lines and the choices
/// off the passage: they are the next conversation.
std::optional<Passage> splitOffNextTalk(Passage& passage);

/// How many lines are spoken at once. Those between a closing tag and the next choice wait for the next conversation.
std::size_t spokenLineCount(const Passage& passage);

} // namespace sandtable
