#include "core/exchange/sheets/sheet.h"

#include "core/base/lists.h"
#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/exchange/sheets/archive.h"
#include "core/exchange/sheets/cells.h"
#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/workbook.h"
#include "core/files/text/csv.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

namespace sandtable {
namespace {

constexpr std::string_view separators = "\t;,|";
constexpr std::size_t rowsSearched = 30;
constexpr std::size_t bytesSearched = std::size_t{1} << 17U;
// Titles, notes and repeated headers come on top of the unit types.
constexpr std::size_t mostRows = 2 * limits::unitTypes + 100;

using Rows = std::span<const SheetRow>;

std::size_t knownAmong(std::span<const std::string> cells)
{
    constexpr std::size_t cellsSearched = 40;
    std::set<std::string> known;
    for (const std::string& cell : cells.first(std::min(cells.size(), cellsSearched)))
        if (!cell.empty() && !looksLikeNumber(cell) && isKnownHeading(cell))
            known.insert(comparable(cell));
    return known.size();
}

// Null if every row that is wide enough holds values.
const SheetRow* findHeader(Rows rows)
{
    rows = rows.first(std::min(rows.size(), rowsSearched));
    std::size_t widest = 0;
    for (const SheetRow& row : rows)
        widest = std::max(widest, row.filled());
    const SheetRow* best = nullptr;
    std::pair<std::size_t, std::size_t> bestScore;
    for (const SheetRow& row : rows) {
        const bool hasNumbers = std::ranges::any_of(row.cells, looksLikeNumber);
        const bool isWide = row.filled() * 2 > widest;
        if (hasNumbers && best != nullptr && isWide && bestScore.first > 0)
            break;
        const std::pair score(knownAmong(row.cells), row.filled());
        const bool couldBe = score.first >= 2 || (isWide && !hasNumbers);
        if (couldBe && (best == nullptr || score > bestScore)) {
            best = &row;
            bestScore = score;
        }
    }
    return best;
}

const SheetRow* headerIn(Rows rows, std::size_t headerRow)
{
    if (headerRow == 0)
        return findHeader(rows);
    const auto found = std::ranges::find(rows, headerRow, &SheetRow::number);
    return found != rows.end() ? &*found : nullptr;
}

// The one that gives the most known headings, and then the most rows of the header's width.
char findSeparator(std::string_view text, std::size_t headerRow)
{
    char best = ',';
    std::tuple<std::size_t, std::ptrdiff_t, std::size_t> bestScore;
    for (const char separator : separators) {
        const std::vector<SheetRow> rows =
            splitRecords(text.substr(0, bytesSearched), separator, std::max(rowsSearched, headerRow)).rows;
        const SheetRow* header = headerIn(rows, headerRow);
        if (header == nullptr && !rows.empty())
            header = &rows.back();
        if (header == nullptr || header->width < 2)
            continue;
        const std::tuple score(knownAmong(header->cells), std::ranges::count(rows, header->width, &SheetRow::width),
                               header->filled());
        if (score > bestScore) {
            best = separator;
            bestScore = score;
        }
    }
    return best;
}

// Excel's own way to name the separator, in a first line that it does not show.
std::optional<char> takeSeparatorLine(std::string_view& text)
{
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    std::string_view line = text.substr(0, end);
    if (line.size() == 7 && line.starts_with('"'))
        line = line.substr(1, 5);
    if (line.size() != 5 || asciiLower(line.substr(0, 4)) != "sep="
        || separators.find(line[4]) == std::string_view::npos)
        return std::nullopt;
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    return line[4];
}

Result<DecodedText> textOfSheet(std::string_view bytes, const std::string& encoding)
{
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        return failure("this is an old .xls workbook, or one with a password; save it as .xlsx, .ods or CSV");
    Result<DecodedText> decoded = decodeText(bytes, encoding);
    const std::string_view start = decoded ? trimmed(decoded->text) : "";
    if (start.starts_with('{') || start.starts_with("<?xml") || asciiLower(start.substr(0, 9)) == "<!doctype")
        return failure("this is JSON, XML or a web page, not a sheet; allowed: CSV, TSV, .xlsx or .ods");
    // MS-DOS programs end a file with Ctrl+Z.
    if (decoded && decoded->text.ends_with('\x1A'))
        decoded->text.pop_back();
    return decoded;
}

// Why a row under the header holds no unit type; empty if it may.
std::string_view reasonToLeaveOut(const SheetRow& row, const SheetRow& header, const SheetRow& above, bool isNearEnd)
{
    if (header.cell(0) == typeHeading && row.width == header.width)
        return {};
    const std::string& first = *std::ranges::find_if_not(row.cells, &std::string::empty);
    const bool standsApart = isNearEnd && (row.width == 1 || row.number > above.number + 1);
    if (row.filled() == 1 && header.filled() > 1 && (standsApart || first.starts_with('#')))
        return "a note";
    const std::string word = comparable(first);
    if (isNearEnd
        && (word == "total" || word == "totals" || word == "grandtotal" || word == "sum" || word == "average"))
        return "a total";
    return {};
}

Result<void> takeRows(Sheet& sheet, const SheetRow& header, Rows below)
{
    const auto isFull = [](const SheetRow& row) { return row.filled() > 1; };
    const auto tableEnd = std::ranges::find_if(below.rbegin(), below.rend(), isFull).base();
    const SheetRow* above = &header;
    for (auto row = below.begin(); row != below.end(); ++row) {
        if (row->cells == header.cells)
            continue;
        // A total and an average may be the last two full rows.
        const bool isNearEnd = row >= tableEnd || (tableEnd - row <= 2 && isFull(*row));
        if (const std::string_view reason = reasonToLeaveOut(*row, header, *above, isNearEnd); !reason.empty()) {
            sheet.warnings.push_back(
                warningAt(rowPlace(row->number),
                          fmt::format("{} was taken for {}, and left out",
                                      inQuotes(*std::ranges::find_if_not(row->cells, &std::string::empty)), reason)));
            continue;
        }
        if (row->cells.size() > header.width)
            return tl::make_unexpected(errorAt(
                rowPlace(row->number),
                fmt::format("found {} cells under a header of {}; a cell that holds {} must be in double quotes",
                            row->cells.size(), header.width,
                            sheet.separator == ',' ? "a comma, as 1,5 does," : "the separator")));
        sheet.rows.push_back(*row);
        above = &*row;
    }
    return {};
}

void takeHeadings(Sheet& sheet, const SheetRow& header)
{
    std::size_t width = header.cells.size();
    for (const SheetRow& row : sheet.rows)
        width = std::max(width, row.cells.size());
    for (std::size_t column = 0; column < width; ++column)
        sheet.headings.push_back(header.cell(column).empty() ? "column " + columnLetters(column)
                                                             : std::string(unguardedText(header.cell(column))));
}

// Rows that are typed by hand may stop early, so only a last row that alone is short, and has no line end, counts.
bool isCutOff(const Sheet& sheet, const SheetRow& header, const SheetRow& last, std::string_view text)
{
    const auto isShort = [&](const SheetRow& row) { return row.width < header.cells.size(); };
    return !text.ends_with('\n') && !text.ends_with('\r') && sheet.rows.size() > 1
        && sheet.rows.back().number == last.number && isShort(last) && std::ranges::count_if(sheet.rows, isShort) == 1;
}

bool isSideways(const Sheet& sheet)
{
    std::vector<std::string> firsts;
    firsts.reserve(sheet.rows.size());
    for (const SheetRow& row : sheet.rows)
        if (!namingRank(row.cell(0)))
            firsts.emplace_back(row.cell(0));
    return knownAmong(sheet.headings) <= 1 && knownAmong(firsts) >= std::max<std::size_t>(2, firsts.size() / 3);
}

Result<Sheet> tableIn(const SheetRecords& records, char separator, std::size_t headerRow, std::string_view text)
{
    const Rows rows = records.rows;
    if (records.fault)
        return tl::make_unexpected(*records.fault);
    if (rows.empty())
        return failure("the sheet is empty; allowed: a header, and a row for each unit type");
    if (rows.size() > mostRows)
        return failure(fmt::format("the sheet has more rows than the limit of {} unit types", limits::unitTypes));
    const SheetRow* header = headerIn(rows, headerRow);
    if (header == nullptr)
        return failure(headerRow > 0
                           ? fmt::format("row {} is empty, so it cannot be the header", headerRow)
                           : "found no header; a row above the values must name the columns, as in Name, HP, Speed");
    Sheet sheet{.separator = separator,
                .headerRow = header->number,
                .headings = {},
                .rows = {},
                .encoding = {},
                .warnings = {}};
    if (const Result<void> taken =
            takeRows(sheet, *header, rows.subspan(static_cast<std::size_t>(header - rows.data()) + 1));
        !taken)
        return tl::make_unexpected(taken.error());
    takeHeadings(sheet, *header);
    if (sheet.rows.empty())
        return failure(fmt::format("found no rows under the header in row {}", header->number));
    if (isCutOff(sheet, *header, rows.back(), text))
        return tl::make_unexpected(
            errorAt(rowPlace(rows.back().number),
                    fmt::format("the file ends after {} of this row's {} cells, so it seems cut off; if the row is "
                                "whole, end it with a line break",
                                rows.back().width, header->cells.size())));
    if (headerRow == 0 && isSideways(sheet))
        return failure("the stats run down the first column; transpose the sheet, so that each unit type has a row");
    return sheet;
}

Result<Sheet> sheetOfTab(Workbook& workbook, std::size_t tab, std::size_t headerRow)
{
    // Its numbers have a decimal point, as those between commas do, and its rows cannot be cut off.
    Result<Sheet> sheet = tableIn(workbook.rowsOf(tab, mostRows + 1), ',', headerRow, "\n");
    const std::string& name = workbook.tabs()[tab].name;
    if (!sheet) {
        std::string& place = sheet.error().path;
        place = "sheet " + inQuotes(name) + (place.empty() ? "" : ", " + place);
        return sheet;
    }
    sheet->tabs = collected(workbook.tabs(), &Workbook::Tab::name);
    sheet->tab = name;
    return sheet;
}

// A cover page or a list of settings often comes before the table.
Result<Sheet> likeliestSheetOf(Workbook& workbook, std::size_t headerRow)
{
    constexpr std::size_t mostTried = 16;
    std::optional<Result<Sheet>> best;
    // A table with a faulty row is more likely the one than a table of something else.
    const auto meritOf = [](const Result<Sheet>& sheet) {
        if (!sheet)
            return sheet.error().path.find("\", row ") != std::string::npos ? 2 : 0;
        return knownAmong(sheet->headings) >= 2 ? 3 : 1;
    };
    for (std::size_t tab = 0; tab < std::min(workbook.tabs().size(), mostTried) && (!best || meritOf(*best) < 3); ++tab)
        if (!workbook.tabs()[tab].isHidden)
            if (Result<Sheet> sheet = sheetOfTab(workbook, tab, headerRow); !best || meritOf(sheet) > meritOf(*best))
                best = std::move(sheet);
    return best ? *best : sheetOfTab(workbook, 0, headerRow);
}

Result<Sheet> sheetOfWorkbook(Workbook& workbook, const SheetFormat& format)
{
    const std::vector<std::string> names = collected(workbook.tabs(), &Workbook::Tab::name);
    if (names.empty())
        return failure("the workbook has no sheet");
    const std::string all = fmt::format(
        "{}", fmt::join(collected(std::span(names).first(std::min<std::size_t>(names.size(), 20)), inQuotes), ", "));
    if (format.tab.empty()) {
        Result<Sheet> sheet = likeliestSheetOf(workbook, format.headerRow);
        if (sheet && names.size() > 1)
            sheet->warnings.push_back(warningAt({},
                                                fmt::format("the sheet {} was read, of {}; choose another with Sheet "
                                                            "in the window, or --sheet on the command line",
                                                            inQuotes(sheet->tab), all)));
        return sheet;
    }
    auto named = std::ranges::find(names, format.tab);
    if (named == names.end())
        named = std::ranges::find(names, caseFolded(format.tab), caseFolded);
    if (named == names.end())
        return failure(fmt::format("there is no sheet {}; the workbook has {}", inQuotes(format.tab), all));
    return sheetOfTab(workbook, static_cast<std::size_t>(named - names.begin()), format.headerRow);
}

} // namespace

std::string Sheet::placeOf(std::size_t column) const
{
    const std::string place = "column " + columnLetters(column);
    return headings[column] == place ? place : fmt::format("{} ({})", place, excerpt(headings[column]));
}

std::string Sheet::placeOf(const SheetRow& row, std::size_t column) const
{
    return rowPlace(row.number) + ", " + placeOf(column);
}

Result<Sheet> readSheet(std::string_view bytes, const SheetFormat& format)
{
    if (bytes.size() > mostSheetBytes)
        return tl::make_unexpected(tooLarge(mostSheetBytes));
    if (isArchive(bytes))
        return openWorkbook(bytes).and_then(
            [&](const std::unique_ptr<Workbook>& workbook) { return sheetOfWorkbook(*workbook, format); });
    if (!format.tab.empty())
        return failure(fmt::format("there is no sheet {}, since this is text and no workbook", inQuotes(format.tab)));
    const Result<DecodedText> decoded = textOfSheet(bytes, format.encoding);
    if (!decoded)
        return tl::make_unexpected(decoded.error());
    std::string_view text = decoded->text;
    const std::optional<char> named = takeSeparatorLine(text);
    const char separator = named ? *named : findSeparator(text, format.headerRow);
    Result<Sheet> sheet = tableIn(splitRecords(text, separator, mostRows + 1), separator, format.headerRow, text);
    if (!sheet)
        return sheet;
    sheet->encoding = decoded->encoding;
    sheet->firstByte = decoded->text.size() - text.size();
    if (decoded->doubt)
        sheet->warnings.insert(sheet->warnings.begin(), *decoded->doubt)->message +=
            ", or choose another encoding, such as windows-1250 (Encoding in the window, --encoding on the command "
            "line)";
    return sheet;
}

} // namespace sandtable
