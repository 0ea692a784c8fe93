#pragma once

#include "core/exchange/sheets/records.h"

namespace sandtable {

inline constexpr std::size_t mostSheetBytes = std::size_t{16} << 20U;

/// A table, without the title above it or its blank rows.
struct Sheet {
    char separator = ',';
    std::size_t headerRow = 1;
    /// One for each column that holds anything; `column C` where the header has none.
    std::vector<std::string> headings;
    std::vector<SheetRow> rows;
    std::string encoding;
    /// About the encoding, and rows that were taken for notes or totals.
    Diagnostics warnings;
    /// Of a workbook: all of its sheets, and the one that this is.
    std::vector<std::string> tabs = {};
    std::string tab = {};
    /// Of text: where row 1 begins, once it is decoded.
    std::size_t firstByte = 0;

    /// `column B (HP)`.
    std::string placeOf(std::size_t column) const;
    /// `row 3, column B (HP)`.
    std::string placeOf(const SheetRow& row, std::size_t column) const;
};

struct SheetFormat {
    /// From 1; 0 is worked out.
    std::size_t headerRow = 0;
    /// As decodeText takes it.
    std::string encoding = {};
    /// Of a workbook. Empty is the first that is not hidden and has a table.
    std::string tab = {};
};

/// Reads CSV, TSV, or a sheet of an .xlsx or .ods workbook. The separator is worked out.
Result<Sheet> readSheet(std::string_view bytes, const SheetFormat& format = {});

} // namespace sandtable
