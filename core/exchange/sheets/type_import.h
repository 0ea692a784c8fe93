#pragma once

#include "core/exchange/sheets/cells.h"
#include "core/exchange/sheets/column_guess.h"

namespace sandtable {

struct ImportOptions {
    /// The encounter must have one.
    bool intoRulebook = false;
    /// Otherwise a blank cell leaves an existing type's value as it is.
    bool blankResets = false;
    /// Unknown is worked out from the sheet.
    DecimalMark decimalMark = DecimalMark::Unknown;
};

struct ValueChange {
    std::size_t column = 0;
    /// A field's key, or `notes.NAME`.
    std::string key;
    /// Empty where the type has no value of its own.
    std::optional<std::string> from;
    std::optional<std::string> to;
};

struct ImportedType {
    enum class Outcome : std::uint8_t { Added, Changed, Unchanged };

    /// Among the sheet's rows.
    std::size_t rowIndex = 0;
    std::string name;
    Outcome outcome = Outcome::Added;
    std::vector<ValueChange> changes = {};
};

struct FlaggedCell {
    std::size_t rowIndex = 0;
    std::size_t column = 0;
    Diagnostic diagnostic;
};

struct TypeImport {
    /// Empty if there is any error, so that nothing is half imported.
    std::optional<Encounter> encounter;
    std::vector<ImportedType> types;
    std::vector<std::string> newStats;
    /// Set if a new type took it from the encounter, in place of the default, since the sheet gave none.
    std::optional<AiProfile> borrowedAi;
    /// As it was given, or as the sheet shows it.
    DecimalMark decimalMark = DecimalMark::Unknown;
    /// Errors first, and no more than a person would read.
    Diagnostics diagnostics;
    /// All of them, for a preview.
    std::vector<FlaggedCell> flaggedCells;

    std::ptrdiff_t count(ImportedType::Outcome outcome) const;
};

/// By column; empty where it is not kept.
std::vector<std::string> noteNamesFor(const Sheet& sheet, const ColumnUses& uses);

/// Adds a unit type for each row, or changes the one of that name. A value out of range is taken, with a warning.
TypeImport importTypes(const Sheet& sheet, const ColumnUses& uses, const Encounter& into, ImportOptions options = {});

} // namespace sandtable
