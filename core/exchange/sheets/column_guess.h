#pragma once

#include "core/exchange/sheets/columns.h"

namespace sandtable {

/// One for each of the sheet's columns. Those that match nothing are kept.
ColumnUses guessColumns(const Sheet& sheet, const Encounter& encounter);

/// Turns every kept column that holds only numbers, and is not a row count, into a stat.
void makeStatsOfNumbers(const Sheet& sheet, ColumnUses& uses);

} // namespace sandtable
