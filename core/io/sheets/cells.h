#pragma once

#include "core/base/diagnostic.h"
#include "core/content/value.h"

// One cell's text as a value, and back.
namespace sandtable {

enum class DecimalMark : std::uint8_t { Unknown, Point, Comma };

/// In any of the spellings that readCell takes.
bool looksLikeNumber(std::string_view cell);
/// The mark that this cell alone proves: `1,5` and `1.250,5` do, but `1,250` does not.
DecimalMark markShownBy(std::string_view cell);
/// Empty or, in a field that is not text, a stand-in such as `-` or `n/a`.
bool isBlank(const FieldInfo& field, std::string_view cell);

/// Reads the field's kind without checking its limits. The mark settles only what could be read both ways.
Result<Value> readCell(const FieldInfo& field, std::string_view cell, DecimalMark mark);
/// Whether readCell would take it, under one mark or the other.
bool fitsField(const FieldInfo& field, std::string_view cell);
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

/// `7`, `2d6 + 3`, `10 (2d6 + 3)`, or a range such as `2-9`, which is 1d8 + 1.
std::optional<WeaponDamage> readDamage(std::string_view cell);

} // namespace sandtable
