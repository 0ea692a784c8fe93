#pragma once

#include "core/base/diagnostic.h"
#include "core/model/value.h"

// One cell's text as a value, and back.
namespace sandtable {

enum class DecimalMark : std::uint8_t { Unknown, Point, Comma };

/// In any of the spellings that readCell takes.
bool looksLikeNumber(std::string_view cell);
/// A number, or a code such as `0x2a1` or a UUID: nothing that a person would call a unit by.
bool looksLikeCode(std::string_view cell);
/// The mark that this cell alone proves: `1,5` and `1.250,5` do, but `1,250` does not.
DecimalMark markShownBy(std::string_view cell);
/// Empty or, in a field that is not text, a stand-in such as `-` or `n/a`.
bool isBlank(const FieldInfo& field, std::string_view cell);

/// Reads the field's kind without checking its limits. The mark settles only what could be read both ways. A number
/// with no unit of its own is multiplied by the scale.
Result<Value> readCell(const FieldInfo& field, std::string_view cell, DecimalMark mark, double scale = 1);
/// Whether readCell would take it under one mark or the other, or would have before a spreadsheet made a date of it.
bool fitsField(const FieldInfo& field, std::string_view cell);
/// A warning if the number that was read may not be the one that was meant.
std::optional<std::string> doubtAbout(const FieldInfo& field, std::string_view cell, const Value& read,
                                      bool isUnitGiven);
/// What readCell reads back exactly, whatever the mark.
std::string writeCell(const FieldInfo& field, const Value& value);

/// The same pair for text that belongs to no field.
std::string readTextCell(std::string_view cell);
std::string writeTextCell(const std::string& text);

struct WeaponDamage {
    /// Empty for none.
    std::string dice;
    std::int64_t bonus = 0;
};

struct WholeRange {
    std::int64_t least = 0;
    std::int64_t most = 0;
};

/// `2-9`, `2~9`, `2..9` or `2 to 9`, with each end read as the field's.
std::optional<WholeRange> readRange(const FieldInfo& field, std::string_view cell, DecimalMark mark);

/// `7`, `2d6 + 3`, `10 (2d6 + 3)`, or a range such as `2-9`, which is 1d8 + 1.
Result<WeaponDamage> readDamage(std::string_view cell, DecimalMark mark);
/// As fitsField.
bool fitsDamage(std::string_view cell);

} // namespace sandtable
