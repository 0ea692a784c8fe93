#pragma once

#include "core/editing/part_edits.h"
#include "core/model/owner.h"

#include <QStringList>

// What the forms say of entries and their parts. The sentences themselves are the engine's.
namespace sandtable {

/// A part, or the end of a list.
struct PartLine {
    PartPlace place;
    /// The field or the member that is its list.
    const FieldInfo* list = nullptr;
    int depth = 0;
    /// When its list is carried out, such as "Otherwise"; empty where that goes without saying.
    QString occasion = {};
    /// Empty at the end of a list.
    QString sentence = {};

    bool isPart() const { return !sentence.isEmpty(); }
};

/// Each part, followed by the lists within it. `numbers` are those of the field's owner.
std::vector<PartLine> outlineOf(const FieldInfo& field, const Value& parts, const NamedValues& numbers);
/// The last of them that a key within the field lies in, such as `[0].effects[1].amount`; null for none.
const PartLine* lineHolding(const std::vector<PartLine>& lines, std::string_view key);
/// Of the field's own parts, which speak for those within them.
QStringList sentencesOfParts(const FieldInfo& field, const Value& parts, const NamedValues& numbers);

NamedValues numbersOf(const Encounter& encounter, const Owner& owner);
/// None for an owner that is not read as sentences, such as a unit or a zone.
QStringList sentencesOfEntry(const Encounter& encounter, const Owner& owner);

/// All the ways in which the party wins.
QStringList sentencesOfGoals(const Encounter& encounter);

/// Says what a number within a table or a part is; empty for any other path.
QString captionOfPath(const Encounter& encounter, std::string_view path);

/// One to a line, with a bullet if there are several.
QString asBullets(const QStringList& sentences);
QString withCapital(QString text);
QString nounOf(Catalog catalog);

} // namespace sandtable
