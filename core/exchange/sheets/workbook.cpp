#include "core/exchange/sheets/workbook.h"

#include "core/base/strings.h"
#include "core/exchange/sheets/archive.h"
#include "core/exchange/sheets/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {

Result<std::unique_ptr<Workbook>> openWorkbook(std::string_view bytes)
{
    return Archive::open(bytes).and_then([](const Archive& archive) -> Result<std::unique_ptr<Workbook>> {
        if (archive.has("xl/workbook.xml"))
            return openExcelWorkbook(archive);
        if (archive.has("content.xml"))
            return openOpenDocument(archive);
        return failure("this archive is not an .xlsx or .ods workbook; save the sheet as one of those, or as CSV");
    });
}

RowGatherer::RowGatherer(std::size_t mostRows)
    : m_mostRows(mostRows)
{
}

void RowGatherer::refuse(std::size_t row, std::size_t column, std::string message)
{
    if (!m_records.fault)
        m_records.fault =
            errorAt(fmt::format("{}, column {}", rowPlace(row), columnLetters(column)), std::move(message));
}

void RowGatherer::spend(std::size_t row, std::size_t column, std::size_t bytes)
{
    m_bytes += bytes;
    if (m_bytes > mostSheetBytes)
        refuse(row, column, fmt::format("the sheet holds more text than the limit of {} MB", mostSheetBytes >> 20U));
}

void RowGatherer::add(std::size_t row, std::size_t column, std::string_view text)
{
    // Before the spaces are taken off, since any number of cells may share one long text.
    spend(row, column, text.size());
    text = withoutSpaces(text);
    if (!text.empty() && column >= mostSheetColumns)
        refuse(row, column, fmt::format("the sheet is wider than the limit of {} columns", mostSheetColumns));
    if (!isUtf8(text))
        refuse(row, column, "the workbook is damaged: this cell is not text");
    if (text.empty() || isDone())
        return;
    if (m_records.rows.empty() || m_records.rows.back().number != row)
        m_records.rows.push_back({row, {}, mostSheetColumns});
    std::vector<std::string>& cells = m_records.rows.back().cells;
    cells.resize(std::max(cells.size(), column + 1));
    cells[column] = text;
}

void RowGatherer::addUnsavedFormula(std::size_t row, std::size_t column)
{
    refuse(row, column,
           "its formula was saved with no result; open the workbook in a spreadsheet program, and save it");
}

void RowGatherer::addMerge(std::size_t row, std::size_t column, std::size_t lastRow)
{
    if (lastRow > row)
        m_merges.push_back({row, column, lastRow});
}

void RowGatherer::fillDown(const Merge& merge)
{
    auto next = std::ranges::lower_bound(m_records.rows, merge.row, {}, &SheetRow::number);
    if (next == m_records.rows.end() || next->number != merge.row || next->cell(merge.column).empty())
        return;
    const std::string& text = next->cells[merge.column];
    for (++next; next != m_records.rows.end() && next->number <= merge.lastRow && !m_records.fault; ++next) {
        spend(next->number, merge.column, text.size());
        next->cells.resize(std::max(next->cells.size(), merge.column + 1));
        next->cells[merge.column] = text;
    }
}

SheetRecords RowGatherer::take()
{
    for (const Merge& merge : m_merges)
        fillDown(merge);
    m_records.rows.resize(std::min(m_records.rows.size(), m_mostRows));
    return std::move(m_records);
}

std::string numberCell(std::string_view stored, bool isPercentage)
{
    const std::optional<double> number = parseNumber(trimmed(stored));
    if (!number)
        return std::string(stored);
    std::string text = fmt::format("{:.15g}", *number * (isPercentage ? 100 : 1));
    // Beside a typed 1,5 the point of 1.125 would be taken to mark thousands.
    if (text.size() > 4 && text[text.size() - 4] == '.' && std::abs(*number) * (isPercentage ? 100 : 1) >= 1)
        text += '0';
    return isPercentage ? text + '%' : text;
}

} // namespace sandtable
