#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

/// Lowers A to Z only, so that the result never depends on the locale.
std::string asciiLower(std::string_view text);
std::string_view trimmed(std::string_view text);
/// Without that pair of characters, if it is between them.
std::string_view unwrapped(std::string_view text, char open, char close);
/// The parts between separators, trimmed, without the empty ones.
std::vector<std::string> splitAt(std::string_view text, char separator);

/// Users' text made fit for one line of a message: control characters escaped, and cut when long.
std::string excerpt(std::string_view text);
std::string inQuotes(std::string_view text);

/// "1 tile", "2 tiles".
std::string counted(std::int64_t count, std::string_view noun);

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items);

/// `; did you mean "x"?` for the nearest of the known names, or nothing when there are none.
std::string suggestion(std::string_view unknown, std::span<const std::string> known);

/// Decimal digits and nothing else, with a minus sign if the type has one.
template <typename Whole>
std::optional<Whole> parseWhole(std::string_view text)
{
    Whole value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// A finite number with a decimal point, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// As much of the start as is well-formed UTF-8.
std::string_view wholeLettersOf(std::string_view text);
inline bool isUtf8(std::string_view text)
{
    return wholeLettersOf(text).size() == text.size();
}
bool isUtf8Continuation(char byte);

} // namespace sandtable
