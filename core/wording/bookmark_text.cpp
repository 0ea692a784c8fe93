#include "core/wording/bookmark_text.h"

#include "core/wording/npc_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string momentText(const Timeline& timeline, std::size_t step)
{
    const State state = timeline.stateAt(step);
    return timeline.scenario().isRealTime() ? secondsText(state.tick) : fmt::format("turn {}", state.turnsBegun);
}

std::string withoutLineBreaks(std::string_view text)
{
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == '\x7f'; }, ' ');
    return line;
}

std::string bookmarkText(const Timeline& timeline, std::size_t step, std::string_view note)
{
    return fmt::format("Step {}{}{}", step, step <= timeline.lastStep() ? ", " + momentText(timeline, step) : "",
                       note.empty() ? "" : ": " + withoutLineBreaks(note));
}

} // namespace sandtable
