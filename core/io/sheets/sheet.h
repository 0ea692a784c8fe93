#pragma once

#include "core/io/sheets/records.h"

namespace sandtable {

inline constexpr std::size_t mostSheetBytes = std::size_t{16} << 20U;

/// A table, without the title above it or its blank rows.
struct Sheet {
    char separator = ',';
    std::size_t headerRow = 1;
    /// One for each column that holds anything; `column C` where the header has none.
    std::vector<std::string> headings;
    std::vector<SheetRow> rows;
    /// About rows that were taken for notes or totals.
    Diagnostics warnings;

    /// `column B (HP)`.
    std::string placeOf(std::size_t column) const;
    /// `row 3, column B (HP)`.
    std::string placeOf(const SheetRow& row, std::size_t column) const;
};

/// Reads CSV or TSV in any encoding that decodeText takes. The separator is worked out, and so is the header unless its
/// row is given.
Result<Sheet> readSheet(std::string bytes, std::size_t headerRow = 0);

} // namespace sandtable
