#include "core/model/value.h"

#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/base/strings.h"
#include "core/model/parts.h"
#include "core/model/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

std::optional<Value> parseTile(std::string_view text)
{
    text = unwrapped(trimmed(text), '[', ']');
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos)
        return std::nullopt;
    const auto x = parseWhole<int>(trimmed(text.substr(0, comma)));
    const auto y = parseWhole<int>(trimmed(text.substr(comma + 1)));
    return x && y ? std::optional<Value>(Tile{*x, *y}) : std::nullopt;
}

// Whole numbers, with any brackets, commas, semicolons and spaces between them.
std::optional<std::vector<int>> parseList(std::string_view text)
{
    constexpr std::string_view gaps = "[](),; \t";
    std::vector<int> numbers;
    for (std::size_t at = text.find_first_not_of(gaps); at != std::string_view::npos;
         at = text.find_first_not_of(gaps, at)) {
        const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
        const std::optional<int> number = parseWhole<int>(word);
        if (!number)
            return std::nullopt;
        numbers.push_back(*number);
        at += word.size();
    }
    return numbers;
}

std::optional<Value> parseRoute(std::string_view text)
{
    const std::optional<std::vector<int>> numbers = parseList(text);
    if (!numbers || numbers->size() % 2 != 0)
        return std::nullopt;
    std::vector<Tile> route;
    for (std::size_t i = 0; i < numbers->size(); i += 2)
        route.push_back({(*numbers)[i], (*numbers)[i + 1]});
    return route;
}

std::string routeText(const std::vector<Tile>& route)
{
    auto tiles = collected(route, [](const Tile tile) { return toText(Value(tile)); });
    return fmt::format("[{}]", fmt::join(tiles, ", "));
}

} // namespace

bool isAllowed(const FieldInfo& field, const Value& value)
{
    const auto inRange = [&](double number) { return number >= field.min && number <= field.max; };
    return std::visit(Overloaded{
                          [&](std::int64_t whole) { return inRange(static_cast<double>(whole)); },
                          [&](double number) { return inRange(number); },
                          [&](const std::string& text) {
                              if (field.kind == FieldKind::Choice || field.kind == FieldKind::Records)
                                  return std::ranges::find(field.choices, text) != field.choices.end();
                              return inRange(static_cast<double>(text.size()));
                          },
                          [&](const std::vector<Tile>& route) { return inRange(static_cast<double>(route.size())); },
                          [&](const std::vector<int>& list) {
                              return inRange(static_cast<double>(list.size()))
                                  && std::ranges::all_of(list, [](int n) { return n >= 0; });
                          },
                          [&](const NamedValues& table) { return inRange(static_cast<double>(table.size())); },
                          [&](const Records& records) {
                              const std::size_t size =
                                  field.shape->holdsParts ? records.rows.size() : toText(records).size();
                              return !faultIn(field, records) && inRange(static_cast<double>(size));
                          },
                          [](bool) { return true; },
                          [](Tile) { return true; },
                      },
                      value);
}

std::string allowedText(const FieldInfo& field)
{
    switch (field.kind) {
    case FieldKind::Whole:
        return fmt::format("a whole number from {} to {}", field.min, field.max);
    case FieldKind::Number:
        return fmt::format("a number from {} to {}", field.min, field.max);
    case FieldKind::Text:
        return field.min > 0 ? fmt::format("text of {} to {} bytes", field.min, field.max)
                             : fmt::format("text of up to {} bytes", field.max);
    case FieldKind::Choice:
        return fmt::format("\"{}\"", fmt::join(field.choices, "\" or \""));
    case FieldKind::Records:
        if (field.shape->holdsParts)
            return fmt::format("a list of up to {} {}s", field.max, field.shape->noun);
        return field.choices.empty()
            ? fmt::format("a list of {}s, of up to {} bytes in all", field.shape->noun, field.max)
            : fmt::format(R"("{}", or a list of {}s)", fmt::join(field.choices, R"(", ")"), field.shape->noun);
    case FieldKind::Position:
        return "[x, y], two whole numbers that name a tile of the map";
    case FieldKind::Flag:
        return "true or false";
    case FieldKind::Route:
        return fmt::format("a list of up to {} tiles, each [x, y]", field.max);
    case FieldKind::List:
        return fmt::format("a list of up to {} whole numbers, none below 0", field.max);
    case FieldKind::Table:
        return fmt::format("up to {} names with their values, as in luck = 5; age = 30", field.max);
    }
    return {};
}

std::string foundButAllowed(std::string_view found, std::string_view allowed)
{
    return fmt::format("found {}; allowed: {}", found, allowed);
}

std::string toText(const Value& value)
{
    return std::visit(Overloaded{
                          [](const std::string& text) { return text; },
                          [](Tile tile) { return fmt::format("[{}, {}]", tile.x, tile.y); },
                          [](const std::vector<Tile>& route) { return routeText(route); },
                          [](const std::vector<int>& list) { return fmt::format("[{}]", fmt::join(list, ", ")); },
                          [](const NamedValues& table) { return toText(table); },
                          [](const Records& records) { return toText(records); },
                          [](auto number) { return fmt::format("{}", number); },
                      },
                      value);
}

std::string toExcerpt(const Value& value)
{
    const bool isText = std::holds_alternative<std::string>(value) || std::holds_alternative<Records>(value);
    return isText ? inQuotes(toText(value)) : excerpt(toText(value));
}

std::optional<Value> parseValue(const FieldInfo& field, std::string_view text)
{
    const std::optional<double> number = parseNumber(trimmed(text));
    switch (field.kind) {
    case FieldKind::Whole:
        return number ? std::optional<Value>(asWhole(*number)) : std::nullopt;
    case FieldKind::Number:
        return number;
    case FieldKind::Text:
    case FieldKind::Choice:
        return !isUtf8(text) ? std::nullopt : std::optional<Value>(std::string(unwrapped(text, '"', '"')));
    case FieldKind::Records: {
        if (field.shape->holdsParts)
            return isUtf8(text) ? parseParts(*field.shape, text) : std::nullopt;
        text = field.shape->members.empty() ? unwrapped(trimmed(text), '[', ']') : unwrapped(text, '"', '"');
        const Value value = tidied(field, parseRecords(*field.shape, text));
        const auto* records = std::get_if<Records>(&value);
        return !isUtf8(text) || (records != nullptr && faultIn(field, *records)) ? std::nullopt : std::optional(value);
    }
    case FieldKind::Position:
        return parseTile(text);
    case FieldKind::Flag:
        return trimmed(text) == "true" || trimmed(text) == "false" ? std::optional<Value>(trimmed(text) == "true")
                                                                   : std::nullopt;
    case FieldKind::Route:
        return parseRoute(text);
    case FieldKind::List:
        return parseList(text);
    case FieldKind::Table:
        return parseNamedValues(text);
    }
    return std::nullopt;
}

std::optional<std::int64_t> asWhole(double number)
{
    // From here on a double may be a rounded neighbour of what was written.
    constexpr double firstInexact = 0x1p53;
    if (std::abs(number) >= firstInexact || number != std::floor(number))
        return std::nullopt;
    return static_cast<std::int64_t>(number);
}

} // namespace sandtable
