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

bool isClosing(const std::string& tag)
{
    const StoryTag::Kind kind = parseTag(tag).kind;
    return kind == StoryTag::Kind::Hostile || kind == StoryTag::Kind::Exit;
}

bool closes(const StoryLine& line)
{
    return std::ranges::any_of(line.tags, isClosing);
}

void takeLeadingClosers(StoryLine& line, const Lead& lead, std::vector<std::string>& closers)
{
    const auto words = line.tags.begin() + static_cast<std::ptrdiff_t>(std::min(lead.tags, line.tags.size()));
    std::copy_if(line.tags.begin(), words, std::back_inserter(closers), isClosing);
    line.tags.erase(std::remove_if(line.tags.begin(), words, isClosing), words);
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

void closeAfterFarewell(Passage& passage, std::span<const Lead> leads)
{
    std::vector<StoryLine>& lines = passage.lines;
    const auto tagged = static_cast<std::size_t>(std::ranges::find_if(lines, closes) - lines.begin());
    // At the end of a story every line is spoken anyway.
    if (tagged == lines.size() || (passage.choices.empty() && std::ranges::count_if(lines, closes) == 1))
        return;
    const auto [tags, first, end] = leads[tagged];
    const bool hasFarewell = first < end;
    // Ink gives a tag to the next words, even those of a hub. A threat is still heard, but a greeting can wait.
    if (!hasFarewell && (first != tagged || hasTag(lines[tagged], StoryTag::Kind::Hostile)))
        return;
    // An exit comes before a later line's hostility, which is for the next talk.
    if (hasFarewell && !hasTag(lines[tagged], StoryTag::Kind::Hostile) && hasTag(lines[first], StoryTag::Kind::Hostile))
        return;

    std::vector<std::string> closers;
    for (std::size_t index = tagged; index <= first; ++index)
        takeLeadingClosers(lines[index], leads[index], closers);
    if (hasFarewell) {
        std::size_t last = first;
        while (last + 1 < end && !closes(lines[last]) && !closes(lines[last + 1]))
            ++last;
        lines[last].tags.insert(lines[last].tags.end(), closers.begin(), closers.end());
    } else {
        lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(tagged), {{}, closers});
    }
    std::erase(lines, StoryLine{});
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
