#include "core/base/named_values.h"

#include "core/base/overloaded.h"
#include "core/base/strings.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace sandtable {
namespace {

// Takes the text up to the first semicolon that is not in quotes.
std::string_view takeEntry(std::string_view& text)
{
    bool isQuoted = false;
    std::size_t end = 0;
    for (; end < text.size() && (isQuoted || text[end] != ';'); ++end) {
        if (text[end] == '"')
            isQuoted = !isQuoted;
        else if (isQuoted && text[end] == '\\')
            ++end;
    }
    const std::string_view entry = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + 1));
    return entry;
}

} // namespace

Scalar parseScalar(std::string_view text)
{
    text = trimmed(text);
    if (text == "true" || text == "false")
        return text == "true";
    if (const std::optional<double> number = parseNumber(text))
        return *number;
    std::string word(text);
    if (text.starts_with('"'))
        std::istringstream(word) >> std::quoted(word);
    return word;
}

std::string toText(const NamedValues& values)
{
    const Overloaded spell{[](const std::string& word) { return (std::ostringstream() << std::quoted(word)).str(); },
                           [](auto plain) { return fmt::format("{}", plain); }};
    std::string text;
    for (const auto& [name, value] : values)
        text += fmt::format("{}{} = {}", text.empty() ? "" : "; ", name, std::visit(spell, value));
    return text;
}

std::optional<NamedValues> parseNamedValues(std::string_view text)
{
    NamedValues values;
    if (!isUtf8(text))
        return std::nullopt;
    while (!trimmed(text).empty()) {
        const std::string_view entry = takeEntry(text);
        const std::size_t equals = entry.find('=');
        const std::string_view name = trimmed(entry.substr(0, equals));
        if (equals == std::string_view::npos || name.empty() || trimmed(entry.substr(equals + 1)).empty())
            return std::nullopt;
        values.insert_or_assign(std::string(name), parseScalar(entry.substr(equals + 1)));
    }
    return values;
}

} // namespace sandtable
