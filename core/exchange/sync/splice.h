#pragma once

#include <string>
#include <string_view>
#include <vector>

// Changes to a text that leave all the rest of it as it was.
namespace sandtable {

/// In bytes, with the end one past the last.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

struct Splice {
    Span replaced;
    std::string text = {};
};

/// None may overlap another. Those that begin at one place go in in their order.
std::string spliced(std::string_view text, std::vector<Splice> splices);

struct ChangedLine {
    /// From 1, in the text as it was.
    std::size_t number = 0;
    bool isAdded = false;
    /// Of a very long line, only the part round the change.
    std::string text;
};

std::vector<ChangedLine> linesChangedBy(std::string_view text, std::vector<Splice> splices);

/// The spaces and line breaks that come just before that byte.
std::string_view spaceBefore(std::string_view text, std::size_t place);

/// Takes the first line off the text, with its end of whichever kind, and gives it without that.
std::string_view takeLine(std::string_view& text);

} // namespace sandtable
