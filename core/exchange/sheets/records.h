#pragma once

#include "core/base/diagnostic.h"

#include <optional>
#include <string_view>

namespace sandtable {

inline constexpr std::size_t mostSheetColumns = 512;

/// A row of a sheet that holds something.
struct SheetRow {
    /// From 1, as a spreadsheet shows it.
    std::size_t number = 0;
    /// Without the spaces round them, and without the blank ones at the end.
    std::vector<std::string> cells;
    /// With the blank ones.
    std::size_t width = 0;

    std::string_view cell(std::size_t column) const
    {
        return column < cells.size() ? cells[column] : std::string_view();
    }
    std::size_t filled() const;
};

struct SheetRecords {
    std::vector<SheetRow> rows;
    /// What stopped the reading, after those rows.
    std::optional<Diagnostic> fault;
};

/// Splits UTF-8 text into rows and cells, and stops after `mostRows` that hold something.
SheetRecords splitRecords(std::string_view text, char separator, std::size_t mostRows);

/// Also takes off the no-break and zero-width spaces that come with text from the web.
std::string_view withoutSpaces(std::string_view text);

/// A, B, ... Z, AA, for a column counted from 0.
std::string columnLetters(std::size_t column);
std::string rowPlace(std::size_t number);

} // namespace sandtable
