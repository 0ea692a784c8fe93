#include "core/files/text/csv.h"

namespace sandtable {
namespace {

// Apostrophes are passed over, so that text which already looks guarded gains one more and comes back whole.
bool needsGuard(std::string_view text)
{
    const std::size_t first = text.find_first_not_of("' \n");
    return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

std::string quotedIfNeeded(const std::string& cell)
{
    // Any of the usual separators, since a reader may be guessing which one is meant.
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos && !cell.starts_with(' ') && !cell.ends_with(' '))
        return cell;
    std::string quoted = "\"";
    for (const char letter : cell)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

} // namespace

std::string csvLine(std::span<const std::string> cells, char separator)
{
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data())
            line += separator;
        line += quotedIfNeeded(cell);
    }
    return line + "\r\n";
}

std::string csvText(std::string_view usersText)
{
    return (needsGuard(usersText) ? "'" : "") + std::string(usersText);
}

std::string_view unguardedText(std::string_view cell)
{
    return cell.starts_with('\'') && needsGuard(cell) ? cell.substr(1) : cell;
}

} // namespace sandtable
