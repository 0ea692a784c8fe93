#pragma once

#include "core/model/encounter.h"

// What a unit type holds besides fields: the columns kept from a sheet, under `notes`, and keys that are not known.
namespace sandtable {

using Notes = std::map<std::string, std::string, std::less<>>;

Notes notesOf(const Settings& type);
void setNotes(Settings& type, const Notes& notes);

/// A JSON list of `[parent, key, value]`; empty for none.
std::string otherKeysOf(const Settings& type);
/// Replaces those that it has. False, with nothing changed, if the text is not such a list.
bool setOtherKeys(Settings& type, std::string_view text);

} // namespace sandtable
