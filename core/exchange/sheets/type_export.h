#pragma once

#include "core/model/encounter.h"

namespace sandtable {

/// A row for each unit type in use, the rulebook's included. A cell is blank where the type has no value of its own.
std::string exportTypes(const Encounter& encounter, char separator);
/// For a file of that name: tabs for `.tsv`, and the byte-order mark without which Excel misreads UTF-8.
std::string exportTypesFor(const Encounter& encounter, std::string_view path);

} // namespace sandtable
