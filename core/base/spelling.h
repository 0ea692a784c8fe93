#pragma once

#include <string>
#include <string_view>

// Telling when two names were meant to be one.
namespace sandtable {

/// The same for texts that differ only in letter case, width, or how an accented letter is stored.
std::string caseFolded(std::string_view text);
/// Only the letters and digits of that, without their accents.
std::u32string bareLetters(std::string_view text);

/// With the wide letters, digits and signs of an East Asian keyboard as their ASCII twins.
std::string inPlainWidth(std::string_view text);

/// How many letters must be added, dropped, changed, or swapped with a neighbour.
std::size_t editDistance(std::u32string_view from, std::u32string_view to);

} // namespace sandtable
