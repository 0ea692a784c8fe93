#include "core/exchange/sheets/workbook.h"

#include "core/base/strings.h"
#include "core/exchange/sheets/archive.h"
#include "core/exchange/sheets/sheet.h"

#include <fmt/format.h>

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

void RowGatherer::add(std::size_t row, std::size_t column, std::string_view text)
{
    // Before the spaces are taken off, since any number of cells may share one long text.
    m_bytes += text.size();
    if (m_bytes > mostSheetBytes)
        refuse(row, column, fmt::format("the sheet holds more text than the limit of {} MB", mostSheetBytes >> 20U));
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

SheetRecords RowGatherer::take()
{
    m_records.rows.resize(std::min(m_records.rows.size(), m_mostRows));
    return std::move(m_records);
}

std::string numberCell(std::string_view stored, bool isPercentage)
{
    const std::optional<double> number = parseNumber(trimmed(stored));
    if (!number)
        return std::string(stored);
    return isPercentage ? fmt::format("{:.15g}%", *number * 100) : fmt::format("{:.15g}", *number);
}

} // namespace sandtable
