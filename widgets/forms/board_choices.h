#pragma once

#include "widgets/forms/form_target.h"

// The choices of the board's fields, in plain words.
namespace sandtable {

/// Each with a small picture of its tiles.
std::vector<FieldOption> gridOptions();
/// Those that the encounter's grid has.
std::vector<FieldOption> facingOptions(const Encounter& encounter);
/// Those that any unit, type or terrain names.
QStringList movementTypesIn(const Encounter& encounter);

} // namespace sandtable
