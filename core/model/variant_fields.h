#pragma once

#include "core/model/encounter.h"
#include "core/model/fields.h"

// How an encounter holds its variants. editing/variant_edits.h says what they mean.
namespace sandtable {

inline constexpr std::string_view variantsKey = "variants";

namespace limits {
/// Of each kind of change in one variant, such as values that it sets or tiles that it paints.
inline constexpr std::size_t variantChanges = 4096;
inline constexpr std::size_t variantName = 60;
} // namespace limits

const RecordShape& variantShape();
/// Of a list of paths or ids, in which a comma is part of the text.
const RecordShape& pathShape();
Field<EncounterSpec> variantsField();
/// Whether a table's entries are values of any field, so that a file may also give one as a list.
bool holdsAnyValues(const FieldInfo& table);

/// As they are written, valid or not.
std::span<const Record> variantsOf(const Encounter& encounter);
void setVariants(Encounter& encounter, std::vector<Record> variants);
Encounter withoutVariants(Encounter encounter);
/// Whether they are one encounter but for their variants, which no battle reads.
bool areAlikeButForVariants(const Encounter& one, const Encounter& other);

} // namespace sandtable
