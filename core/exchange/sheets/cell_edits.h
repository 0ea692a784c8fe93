#pragma once

#include "core/exchange/sheets/cells.h"
#include "core/exchange/sheets/sheet.h"
#include "core/exchange/sync/splice.h"

// Changing cells of a CSV or TSV, in the manner of the cells that are there.
namespace sandtable {

/// By the row's number, and then by column.
using CellTexts = std::map<std::size_t, std::map<std::size_t, std::string>>;

/// `text` is that of the sheet, decoded. A cell that was in quotes stays so, and a short row is filled out.
std::vector<Splice> splicesFor(std::string_view text, const Sheet& sheet, const CellTexts& cells);

/// In the unit of the old cell or else of the heading, with the sheet's decimal mark and its words for yes and no.
std::string cellLike(const Sheet& sheet, const SheetRow& row, std::size_t column, const FieldInfo& field,
                     const Value& value, DecimalMark mark);
/// A range such as `2-9` if the old cell is one and that says the same, and otherwise dice with a bonus.
std::string damageCellLike(std::string_view old, const WeaponDamage& damage, DecimalMark mark);

} // namespace sandtable
