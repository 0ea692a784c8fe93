#pragma once

#include "core/model/value.h"

// The units that people write beside a number, or above a column of them.
namespace sandtable {

/// What a number in that unit is multiplied by to give the field's; empty if the two measure different things.
std::optional<double> scaleTo(const FieldInfo& field, std::string_view unit);
/// Whether it is a unit of anything, such as `ft` or `turns`.
bool isUnit(std::string_view word);

} // namespace sandtable
