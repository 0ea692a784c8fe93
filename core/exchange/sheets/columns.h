#pragma once

#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/sheet.h"
#include "core/model/encounter.h"

#include <span>

namespace sandtable {

/// What an import does with one column.
struct ColumnUse {
    enum class Kind : std::uint8_t {
        TypeName,
        /// A stat that the encounter lacks is added to its rules.
        Field,
        /// Fills both the weapon's dice and its power.
        Damage,
        /// As text among the type's notes.
        Keep,
        Skip,
        OtherKeys
    };

    Kind kind = Kind::Keep;
    /// Of a field.
    std::string key = {};
    /// What to tell the user about a guess that may be wrong.
    std::string doubt = {};
    /// A column whose heading has as good a claim to this one's use. Nothing is imported until the user has chosen.
    std::optional<std::size_t> rival = {};

    bool operator==(const ColumnUse&) const = default;
};

using ColumnUses = std::vector<ColumnUse>;

/// Whether both would fill one field.
bool clash(const ColumnUse& one, const ColumnUse& other);
/// Also takes `stats.NAME` for a stat that is yet to be declared.
std::optional<FieldMatch> matchOf(const std::string& heading, std::span<const FieldInfo* const> fields);

/// A stat named after the column, which no other column fills.
ColumnUse newStatFor(const Sheet& sheet, const ColumnUses& uses, std::size_t column);

/// Any other column that had the same use is kept instead.
void assignColumn(ColumnUses& uses, std::size_t column, const ColumnUse& use);
/// Carries out `COLUMN=USE`, where the column is a heading or its letters. A refusal changes nothing.
Result<void> applyMapping(const Sheet& sheet, const Encounter& encounter, std::string_view mapping, ColumnUses& uses);
/// As applyMapping reads it.
std::string toText(const ColumnUse& use);
/// Reads exactly what that writes.
std::optional<ColumnUse> parseColumnUse(const std::string& text);

/// The description of a field that a column may fill; null for any other key.
const FieldInfo* typeFieldFor(std::string_view key);

/// The stats of the user's own that an encounter or a rulebook declares, with their defaults.
NamedValues& declaredStatsIn(Settings& holder);

} // namespace sandtable
