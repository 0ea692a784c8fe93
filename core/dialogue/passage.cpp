#include "core/dialogue/passage.h"

#include "core/base/strings.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

bool hasTag(const StoryLine& line, StoryTag::Kind kind)
{
    return std::ranges::any_of(line.tags, [kind](const std::string& tag) { return parseTag(tag).kind == kind; });
}

bool closes(const StoryLine& line)
{
    return hasTag(line, StoryTag::Kind::Hostile) || hasTag(line, StoryTag::Kind::Exit);
}

} // namespace

StoryTag parseTag(std::string_view tag)
{
    using enum StoryTag::Kind;
    const std::size_t colon = tag.find(':');
    const std::string name = asciiLower(trimmed(tag.substr(0, colon)));
    const std::string subject(colon == std::string_view::npos ? "" : trimmed(tag.substr(colon + 1)));
    if (name == "hostile" && (asciiLower(subject) == "true" || asciiLower(subject) == "false"))
        return {asciiLower(subject) == "true" ? Hostile : Calm};
    if (name == "hostile" || name == "calm")
        return {name == "hostile" ? Hostile : Calm, subject};
    if (name == "speaker")
        return {Speaker, subject};
    return {name == "exit_conversation" || name == "end_conversation" ? Exit : Unknown};
}

Ending endingOf(const Passage& passage)
{
    if (std::ranges::any_of(passage.lines, [](const StoryLine& line) { return hasTag(line, StoryTag::Kind::Hostile); }))
        return Ending::Hostility;
    return passage.choices.empty() || std::ranges::any_of(passage.lines, closes) ? Ending::Peace : Ending::None;
}

std::optional<Passage> splitOffNextTalk(Passage& passage)
{
    std::vector<StoryLine>& lines = passage.lines;
    const auto first = std::ranges::find_if(lines, closes);
    const auto rest = first == lines.end()
        ? first
        : std::find_if(first + 1, lines.end(), [](const StoryLine& line) { return !line.text.empty(); });
    const bool turnsHostile =
        std::any_of(first, rest, [](const StoryLine& line) { return hasTag(line, StoryTag::Kind::Hostile); });
    if (turnsHostile || std::none_of(rest, lines.end(), closes))
        return std::nullopt;
    Passage next{.lines = {rest, lines.end()},
                 .choices = std::exchange(passage.choices, {}),
                 .situation = passage.situation,
                 .isHeldOver = true};
    lines.erase(rest, lines.end());
    return next;
}

std::size_t spokenLineCount(const Passage& passage)
{
    const auto last = std::find_if(passage.lines.rbegin(), passage.lines.rend(), closes);
    if (passage.choices.empty() || last == passage.lines.rend())
        return passage.lines.size();
    const auto held =
        std::find_if(last.base(), passage.lines.end(), [](const StoryLine& line) { return !line.text.empty(); });
    return static_cast<std::size_t>(held - passage.lines.begin());
}

} // namespace sandtable
