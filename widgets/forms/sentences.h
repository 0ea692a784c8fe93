#pragma once

#include "core/wording/part_outline.h"

#include <QStringList>

// What the forms say of entries and their parts. The sentences themselves are the engine's.
namespace sandtable {

/// Of the field's own parts, which speak for those within them.
QStringList sentencesOfParts(const FieldInfo& field, const Value& parts, const NamedValues& numbers);

/// None for an owner that is not read as sentences, such as a unit or a zone.
QStringList sentencesOfEntry(const Encounter& encounter, const Owner& owner);

/// All the ways in which the party wins.
QStringList sentencesOfGoals(const Encounter& encounter);

/// One to a line, with a bullet if there are several.
QString asBullets(const QStringList& sentences);
QString withCapital(QString text);
QString nounOf(Catalog catalog);

} // namespace sandtable
