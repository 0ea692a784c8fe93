#pragma once

#include "core/exchange/sheets/records.h"

#include <memory>

namespace sandtable {

class Archive;

/// Cells are given as a CSV would hold them. A formula gives the result that was saved with it.
class Workbook {
public:
    struct Tab {
        std::string name;
        bool isHidden = false;
    };

    virtual ~Workbook() = default;

    const std::vector<Tab>& tabs() const { return m_tabs; }
    /// Stops after `mostRows` that hold something.
    virtual SheetRecords rowsOf(std::size_t tab, std::size_t mostRows) = 0;

protected:
    std::vector<Tab> m_tabs;
};

/// The bytes must outlive it.
Result<std::unique_ptr<Workbook>> openWorkbook(std::string_view bytes);
Result<std::unique_ptr<Workbook>> openExcelWorkbook(Archive archive);
Result<std::unique_ptr<Workbook>> openOpenDocument(Archive archive);

/// Gathers cells into rows, within a sheet's limits.
class RowGatherer {
public:
    explicit RowGatherer(std::size_t mostRows);

    bool isDone() const { return m_records.fault || m_records.rows.size() > m_mostRows; }
    /// `row` is from 1, and `column` from 0. Rows must come in order.
    void add(std::size_t row, std::size_t column, std::string_view text);
    void addUnsavedFormula(std::size_t row, std::size_t column);
    /// A cell that is merged with those below it, down to `lastRow`, holds for each of those rows.
    void addMerge(std::size_t row, std::size_t column, std::size_t lastRow);
    SheetRecords take();

private:
    struct Merge {
        std::size_t row;
        std::size_t column;
        std::size_t lastRow;
    };

    void refuse(std::size_t row, std::size_t column, std::string message);
    void spend(std::size_t row, std::size_t column, std::size_t bytes);
    void fillDown(const Merge& merge);

    std::size_t m_mostRows;
    std::size_t m_bytes = 0;
    SheetRecords m_records;
    std::vector<Merge> m_merges;
};

/// To the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3. Text that is no number stays as it is.
std::string numberCell(std::string_view stored, bool isPercentage);

} // namespace sandtable
