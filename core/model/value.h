#pragma once

#include "core/base/named_values.h"
#include "core/grid/tile.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sandtable {

enum class FieldKind : std::uint8_t { Whole, Number, Text, Choice, Position, Flag, Route, List, Table, Names, Ai };

/// Which clocks read a field.
enum class UsedBy : std::uint8_t { Both, Turns, RealTime };

/// A field's value. Text, Choice, Names and Ai fields all hold a string; the last two are lists in files.
using Value =
    std::variant<std::int64_t, double, std::string, Tile, bool, std::vector<Tile>, std::vector<int>, NamedValues>;

/// The values an author has written, by field key. What is absent is inherited or default.
using FieldValues = std::map<std::string, Value, std::less<>>;

/// The one description of a field, for files, validation, `--set` and forms.
struct FieldInfo {
    /// Dots separate nested JSON objects: `stats.health`.
    std::string_view key = {};
    std::string_view group = {};
    std::string_view label = {};
    std::string_view unit = {};
    /// For Text, `max` is the length in bytes, and for Route, List and Table the number of entries.
    double min = 0;
    double max = 0;
    std::vector<std::string> choices = {};
    std::string_view help = {};
    FieldKind kind = FieldKind::Text;
    UsedBy usedBy = UsedBy::Both;
    /// Where nothing sets it. Some unit fields have another default for the party.
    Value initial = {};
};

bool isAllowed(const FieldInfo& field, const Value& value);
/// "a whole number from 1 to 100".
std::string allowedText(const FieldInfo& field);
/// The standard complaint about a value.
std::string foundButAllowed(std::string_view found, std::string_view allowed);

/// The value as it would be typed.
std::string toText(const Value& value);
/// The value as a message shows it, with text in quotes.
std::string toExcerpt(const Value& value);
/// Reads typed text as the field's kind, without checking its limits.
std::optional<Value> parseValue(const FieldInfo& field, std::string_view text);
/// The number as a whole one, if it is exactly that.
std::optional<std::int64_t> asWhole(double number);

} // namespace sandtable
