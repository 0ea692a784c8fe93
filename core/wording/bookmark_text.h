#pragma once

#include "core/play/timeline.h"

#include <string>
#include <string_view>

namespace sandtable {

/// "turn 4" or, in real time, "1.50 s".
std::string momentText(const Timeline& timeline, std::size_t step);
/// The whole of a user's text, with a space for each line break or other control character.
std::string withoutLineBreaks(std::string_view text);
/// "Step 12, turn 4: the note". A step that the timeline does not reach has no turn.
std::string bookmarkText(const Timeline& timeline, std::size_t step, std::string_view note);

} // namespace sandtable
