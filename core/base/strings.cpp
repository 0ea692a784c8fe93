#include "core/base/strings.h"

#include "core/base/spelling.h"

#include <fmt/format.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <locale>
#include <sstream>

namespace sandtable {
namespace {

constexpr std::size_t longestExcerpt = 60;

// In bytes; 0 when the text does not begin with a well-formed character.
std::size_t lengthOfFirstLetter(std::string_view text)
{
    const std::string_view letter = text.substr(0, 1 + static_cast<std::size_t>(U8_COUNT_TRAIL_BYTES(text.front())));
    std::array<char16_t, 2> units{};
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(units.data(), units.size(), nullptr, letter.data(), static_cast<std::int32_t>(letter.size()),
                  &status);
    return U_FAILURE(status) != 0 ? 0 : letter.size();
}

} // namespace

std::string asciiLower(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string excerpt(std::string_view text)
{
    std::string shown;
    while (!text.empty() && shown.size() < longestExcerpt) {
        const std::size_t length = lengthOfFirstLetter(text);
        const auto lead = static_cast<unsigned char>(text[0]);
        if (length == 0 || lead < 0x20)
            shown += fmt::format("\\x{:02x}", lead);
        else
            shown += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text.empty() ? shown : shown + "...";
}

std::string inQuotes(std::string_view text)
{
    return '"' + excerpt(text) + '"';
}

std::string counted(std::int64_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items)
{
    if (items.size() < 2)
        return items.empty() ? "" : items.front();
    return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

std::string suggestion(std::string_view unknown, std::span<const std::string> known)
{
    if (known.empty())
        return {};
    const auto comparable = [](std::string_view name) { return bareLetters(name.substr(0, longestExcerpt)); };
    const std::u32string wanted = comparable(unknown);
    const auto nearest = std::ranges::min_element(
        known, {}, [&](const std::string& name) { return editDistance(wanted, comparable(name)); });
    return fmt::format("; did you mean {}?", inQuotes(*nearest));
}

std::optional<double> parseNumber(std::string_view text)
{
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    stream >> std::noskipws >> value;
    return !stream.fail() && stream.eof() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string_view wholeLettersOf(std::string_view text)
{
    std::size_t end = 0;
    for (std::size_t length = 1; end < text.size() && length > 0; end += length)
        length = lengthOfFirstLetter(text.substr(end));
    return text.substr(0, end);
}

bool isUtf8Continuation(char byte)
{
    return U8_IS_TRAIL(byte);
}

std::string_view unwrapped(std::string_view text, char open, char close)
{
    const bool wrapped = text.size() >= 2 && text.front() == open && text.back() == close;
    return wrapped ? text.substr(1, text.size() - 2) : text;
}

std::vector<std::string> splitAt(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find(separator));
        if (!trimmed(part).empty())
            parts.emplace_back(trimmed(part));
        text.remove_prefix(std::min(text.size(), part.size() + 1));
    }
    return parts;
}

} // namespace sandtable
