#pragma once

#include "core/base/diagnostic.h"
#include "core/model/owner.h"

#include <QString>

// What the window calls the things that files and the command line name by keys and paths.
namespace sandtable {

/// "Armour class" for `armourClass`.
QString fieldInWords(const FieldInfo& field);
QString helpInWords(const FieldInfo& field);
/// "real time" for the `realTime` of `rules.clock`.
QString choiceInWords(std::string_view key, const std::string& choice);
/// As it would be typed, except that a choice is in words and a flag is yes or no.
QString valueInWords(const FieldInfo& field, const Value& value);
/// "Aldric: Health" for `units.aldric.stats.health`. A path that leads nowhere is given back as it is.
QString pathInWords(const Encounter& encounter, std::string_view path);

/// Whether it says only that the party or its foes have yet to be placed.
bool isNextStep(const Diagnostic& problem);
/// What is wrong, without where.
QString messageInWords(const Encounter& encounter, const Diagnostic& problem);
/// Where, and what is wrong, as one line.
QString problemInWords(const Encounter& encounter, const Diagnostic& problem);

} // namespace sandtable
