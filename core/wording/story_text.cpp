#include "core/wording/story_text.h"

#include "core/dialogue/story_search.h"

#include <fmt/format.h>

namespace sandtable {

std::string choicesText(const Passage& passage)
{
    std::string text;
    for (std::size_t index = 0; index < passage.choices.size(); ++index)
        text += fmt::format("  {}. {}\n", index + 1, passage.choices[index]);
    return text;
}

std::string transcriptOf(const Exchange& last)
{
    std::string text;
    for (const Exchange* exchange : pathTo(&last)) {
        if (exchange->input != beginStory)
            text += fmt::format("> {}. {}\n", exchange->input, chosenText(*exchange));
        for (const StoryLine& line : exchange->passage.lines) {
            text += line.text;
            for (const std::string& tag : line.tags)
                text += fmt::format("{}# {}", text.empty() || text.ends_with('\n') ? "" : "  ", tag);
            text += '\n';
        }
        if (exchange->ending != Ending::None)
            text += fmt::format("[The conversation ends in {}.]\n",
                                exchange->ending == Ending::Peace ? "peace" : "hostility");
    }
    return text + choicesText(last.passage);
}

} // namespace sandtable
