#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sandtable {

/// One record as RFC 4180 has it, with its CRLF.
std::string csvLine(std::span<const std::string> cells, char separator = ',');

/// Puts an apostrophe before text that a spreadsheet would take for a formula. Not for numbers.
std::string csvText(std::string_view usersText);
/// Undoes csvText.
std::string_view unguardedText(std::string_view cell);

} // namespace sandtable
