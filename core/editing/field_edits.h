#pragma once

#include "core/model/field_path.h"

#include <span>

// One field of one owner, as a form or a table sees it.
namespace sandtable {

/// What the field would be without the owner's own value: its type's, else the default.
Value inheritedValue(const Encounter& encounter, const Owner& owner, std::string_view key);
/// The owner's own value, even if out of range, else the inherited one.
Value shownValue(const Encounter& encounter, const Owner& owner, std::string_view key);
/// Whether the owner has a value of its own that could be dropped. A unit must keep a side and a position.
bool canRevert(const Encounter& encounter, const Owner& owner, std::string_view key);

/// A value equal to the inherited one is inherited again, not kept as an override.
void setField(Encounter& encounter, const Owner& owner, std::string_view key, const Value& value);
void revertField(Encounter& encounter, const Owner& owner, std::string_view key);

} // namespace sandtable
