#pragma once

#include "core/model/owner.h"

// What a designer calls the things that files and the command line name by keys and paths.
namespace sandtable {

/// "save DC" for `saveDC`: a run of capitals is kept.
std::string humpsAsSpaces(std::string_view name);
/// "Armour class" for `armourClass`.
std::string fieldWords(const FieldInfo& field);
/// "real time" for the `realTime` of `rules.clock`.
std::string choiceWords(std::string_view key, const std::string& choice);
/// As it would be written, except that a choice is in words and a flag is yes or no.
std::string valueWords(const FieldInfo& field, const Value& value);
/// "Aldric", with his id if another unit has that name; "ogre (type)"; nothing for the encounter itself.
std::string ownerWords(const Encounter& encounter, const Owner& owner);
/// Empty for a key that the owner does not have.
std::string keyWords(const Encounter& encounter, const Owner& owner, std::string_view key);
/// "Aldric: Health" for `units.aldric.stats.health`. A path that leads nowhere is given back as it is.
std::string pathWords(const Encounter& encounter, std::string_view path);

/// How findings call a field: by its path where the reader may paste that into a command, and otherwise in words.
enum class FieldNames : std::uint8_t { Paths, Words };

std::string pathText(const Encounter& encounter, std::string_view path, FieldNames names);
/// Several `PATH=VALUE` with commas between: in words, "Aldric: Health = 30".
std::string assignmentsText(const Encounter& encounter, std::span<const std::string> assignments, FieldNames names);

} // namespace sandtable
