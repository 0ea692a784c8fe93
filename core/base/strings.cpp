#include "core/base/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <numeric>
#include <sstream>
#include <utility>
#include <vector>

namespace sandtable {
namespace {

constexpr std::size_t longestExcerpt = 60;

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0U : 1U);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

// 0 when the text does not begin with a well-formed character.
std::size_t utf8LengthOfFirst(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return 1;
    const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length
        || !std::ranges::all_of(text.substr(1, length - 1), isUtf8Continuation))
        return 0;
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool notACharacter = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
    return overlong || notACharacter ? 0 : length;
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
        const std::size_t length = utf8LengthOfFirst(text);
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

std::string suggestion(std::string_view unknown, std::span<const std::string> known)
{
    if (known.empty())
        return {};
    const auto comparable = [](std::string_view name) { return asciiLower(name.substr(0, longestExcerpt)); };
    const std::string wanted = comparable(unknown);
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

std::optional<std::size_t> findBadUtf8(std::string_view text)
{
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = utf8LengthOfFirst(text.substr(at));
        if (length == 0)
            return at;
        at += length;
    }
    return std::nullopt;
}

bool isUtf8Continuation(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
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
