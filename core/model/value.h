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

enum class FieldKind : std::uint8_t { Whole, Number, Text, Choice, Position, Flag, Route, List, Table, Records };

/// Which clocks read a field.
enum class UsedBy : std::uint8_t { Both, Turns, RealTime };

/// What a field's text, its records' names or its table's keys are the names of. A Changeable is a stat or a figure
/// of a strike, and an Action is an ability or a weapon.
enum class Refers : std::uint8_t { Nothing, Trait, Status, Ability, Action, Resource, UnitType, Terrain, Changeable };

struct RecordShape;
struct Record;

/// A list of records of one shape.
struct Records {
    const RecordShape* shape = nullptr;
    std::vector<Record> rows;

    bool operator==(const Records&) const;
};

/// A field's value. A Records field may hold one of its `choices` in place of a list.
using Value = std::variant<std::int64_t, double, std::string, Tile, bool, std::vector<Tile>, std::vector<int>,
                           NamedValues, Records>;

/// The values an author has written, by field key. What is absent is inherited or default.
using FieldValues = std::map<std::string, Value, std::less<>>;

struct Record {
    std::string name;
    /// By member.
    FieldValues values = {};
    /// In place of any values: words after the name that make no sense, kept for validation to explain.
    std::string garbled = {};

    bool operator==(const Record&) const = default;
};

inline bool Records::operator==(const Records&) const = default;

/// The one description of a field, for files, validation, `--set` and forms.
struct FieldInfo {
    /// Dots separate nested JSON objects: `stats.health`.
    std::string_view key = {};
    std::string_view group = {};
    std::string_view label = {};
    std::string_view unit = {};
    /// For Text and Records, `max` is the length in bytes as typed, and for Route, List, Table and a list of parts the
    /// number of entries.
    double min = 0;
    double max = 0;
    std::vector<std::string> choices = {};
    std::string_view help = {};
    FieldKind kind = FieldKind::Text;
    UsedBy usedBy = UsedBy::Both;
    /// Where nothing sets it. Some unit fields have another default for the party.
    Value initial = {};
    const RecordShape* shape = nullptr;
    Refers refers = Refers::Nothing;
    /// Text that a file may give as a number, and that a study can vary while it is one.
    bool isFormula = false;
    /// The first version of the file formats that has it.
    int version = 1;
    /// Setting it means that the rules must look for traits.
    bool isMechanic = false;
    /// Sandtable writes it to keep track of a link, so no form offers it.
    bool isBookkeeping = false;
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
