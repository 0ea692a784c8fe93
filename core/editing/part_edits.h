#pragma once

#include "core/model/parts.h"

// Edits within one field's effects, modifiers, triggers or weapons.
namespace sandtable {

/// A part, or with the row after the last, the end of a list.
struct PartPlace {
    /// What follows the field's key in the key of the list, such as `[0].effects`; empty for the field's own.
    std::string list = {};
    std::size_t row = 0;

    /// What follows the field's key, such as `[0].effects[1]`.
    std::string key() const;
    bool operator==(const PartPlace&) const = default;
};

bool holdsParts(const FieldInfo& field);
/// Whether a key or a path is the outer one, or that of a part or an entry of a table within it.
bool liesWithin(std::string_view inner, std::string_view outer);

/// The list that the place is in, which must be one that its part may have.
Records& listAt(const FieldInfo& field, Value& whole, const PartPlace& place);

/// Drops, at any depth, each value that is the default, and each that its part's kind does not have.
void tidyParts(Records& parts);

/// Gives the part another name, and any values that such a part must have.
void changeKind(const RecordShape& shape, Record& part, const std::string& name);

/// Puts the part before that row. A weapon whose name is in the list already gets a numbered one.
void insertPart(Records& parts, std::size_t row, Record part);

} // namespace sandtable
