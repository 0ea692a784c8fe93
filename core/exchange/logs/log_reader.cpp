#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/logs/log_columns.h"
#include "core/exchange/logs/log_file.h"
#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/records.h"
#include "core/exchange/sync/splice.h"
#include "core/files/text/json.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

class LogBuilder {
public:
    using Cells = std::vector<std::pair<std::string, std::string>>;

    // By heading, as it is written.
    Result<void> add(std::size_t line, const Cells& written)
    {
        Result<LoggedStrike> strike = m_log.strikes.size() < mostLogLines
            ? cellsOf(written).and_then(strikeFrom)
            : failure(fmt::format("the log has more than the limit of {} lines", mostLogLines));
        (strike ? strike->line : strike.error().line) = static_cast<int>(line);
        return strike.map([&](LoggedStrike& read) { m_log.strikes.push_back(std::move(read)); });
    }

    Result<GameLog> finish()
    {
        if (m_log.strikes.empty())
            return failure("the log has no strike in it");
        // A log that never says "critical" may not tell them from other hits.
        const auto isCritical = [](const LoggedStrike& strike) { return strike.isCritical == true; };
        if (std::ranges::any_of(m_log.strikes, isCritical))
            for (LoggedStrike& strike : m_log.strikes)
                strike.isCritical = isCritical(strike);
        constexpr std::size_t mostNamed = 10;
        std::vector<std::string> unread;
        for (const auto& [heading, column] : m_columns)
            if (column.empty() && unread.size() < mostNamed)
                unread.push_back(inQuotes(heading));
        if (!unread.empty())
            m_log.warnings.push_back(
                warningAt({}, "these columns mean nothing here, and were not read: " + listed(unread)));
        return std::move(m_log);
    }

private:
    Result<LogCells> cellsOf(const Cells& written)
    {
        LogCells cells;
        std::map<std::string_view, std::string_view> headings;
        for (const auto& [heading, cell] : written) {
            const auto [known, isNew] = m_columns.try_emplace(heading);
            if (isNew)
                known->second = logColumnFor(heading);
            const std::string_view column = known->second;
            if (column.empty() || cell.empty())
                continue;
            const auto [rival, isFirst] = headings.emplace(column, heading);
            const auto isExact = [&](std::string_view name) { return comparable(name) == asciiLower(column); };
            if (!isFirst && isExact(rival->second) == isExact(heading))
                return failure(fmt::format("{} and {} could both be its {}; rename one", inQuotes(rival->second),
                                           inQuotes(heading), column));
            if (isFirst || isExact(heading))
                cells.insert_or_assign(column, cell);
        }
        return cells;
    }

    GameLog m_log;
    std::map<std::string, std::string_view> m_columns;
};

// As a CSV would hold it.
std::string cellOfJson(const Json& value)
{
    if (value.is_primitive())
        return value.is_string() ? std::string(withoutSpaces(value.get<std::string>()))
                                 : (value.is_null() ? "" : dumped(value));
    if (value.is_array())
        return fmt::format("{}", fmt::join(collected(value, cellOfJson), ","));
    if (value.contains("x") && value.contains("y"))
        return cellOfJson(value["x"]) + ',' + cellOfJson(value["y"]);
    std::string text;
    for (const auto& [name, at] : value.items())
        text += name + '@' + cellOfJson(at) + ';';
    return text;
}

constexpr std::size_t deepestLogJson = 8;

Result<void> addObject(LogBuilder& log, std::size_t number, Result<Json> json)
{
    if (json && !json->is_object())
        json = failure(foundButAllowed(foundText(*json), "one object for each strike"));
    if (!json) {
        json.error().line = static_cast<int>(number);
        return tl::make_unexpected(json.error());
    }
    LogBuilder::Cells cells;
    for (const auto& [key, value] : json->items())
        cells.emplace_back(key, cellOfJson(value));
    return log.add(number, cells);
}

// An item's place in the list, from 1, stands for its line.
Result<GameLog> logOfJsonList(Json list)
{
    LogBuilder log;
    for (std::size_t number = 0; Json & item : list)
        if (const Result<void> added = addObject(log, ++number, std::move(item)); !added)
            return tl::make_unexpected(added.error());
    return log.finish();
}

Result<GameLog> logOfJsonLines(std::string_view text)
{
    LogBuilder log;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = takeLine(text);
        if (trimmed(line).empty() || trimmed(line).starts_with("//"))
            continue;
        if (const Result<void> added = addObject(log, number, parseJson(line, deepestLogJson)); !added)
            return tl::make_unexpected(added.error());
    }
    return log.finish();
}

bool isLogHeader(const SheetRow& row)
{
    const auto columns = collected(row.cells, logColumnFor);
    return std::ranges::count(columns, "attacker") > 0 && std::ranges::count(columns, "target") > 0;
}

Result<GameLog> logOfRows(const SheetRecords& records)
{
    if (records.fault)
        return tl::make_unexpected(*records.fault);
    LogBuilder log;
    const auto header = std::ranges::find_if(records.rows, isLogHeader);
    // A game that appends to its log writes the header again.
    for (const SheetRow& row : std::span(header, records.rows.end())) {
        if (row.cells == header->cells || (row.filled() == 1 && row.cell(0).starts_with('#')))
            continue;
        if (row.cells.size() > header->width)
            return tl::make_unexpected(errorAt(rowPlace(row.number),
                                               fmt::format("found {} cells under a header of {}; a cell that holds the "
                                                           "separator, as the tile 3,4 does, must be in double quotes",
                                                           row.cells.size(), header->width)));
        LogBuilder::Cells cells;
        for (std::size_t column = 0; column < std::min(row.cells.size(), header->cells.size()); ++column)
            if (!header->cells[column].empty())
                cells.emplace_back(header->cells[column], row.cells[column]);
        if (const Result<void> added = log.add(row.number, cells); !added)
            return tl::make_unexpected(added.error());
    }
    return log.finish();
}

Result<GameLog> logOfText(std::string_view text)
{
    constexpr std::size_t rowsSearched = 30;
    constexpr std::size_t bytesSearched = 1U << 16U;
    if (text.ends_with('\x1A'))
        text.remove_suffix(1);
    if (trimmed(text).starts_with('{') || trimmed(text).starts_with("//"))
        return logOfJsonLines(text);
    if (trimmed(text).starts_with('[') && trimmed(trimmed(text).substr(1)).starts_with('{'))
        return parseJson(text, deepestLogJson).and_then(logOfJsonList);
    for (const char separator : {',', '\t', ';', '|'})
        if (std::ranges::any_of(splitRecords(text.substr(0, bytesSearched), separator, rowsSearched).rows, isLogHeader))
            return logOfRows(splitRecords(text, separator, 2 * mostLogLines + rowsSearched + 1));
    return failure("found no header with the columns attacker and target; allowed: CSV, or JSON Lines with one object "
                   "on each line");
}

} // namespace

Result<GameLog> readGameLog(std::string_view bytes)
{
    if (bytes.size() > mostLogBytes)
        return tl::make_unexpected(tooLarge(mostLogBytes));
    return decodeText(bytes).and_then([](const DecodedText& decoded) {
        Result<GameLog> log = logOfText(decoded.text);
        if (log && decoded.doubt)
            log->warnings.push_back(*decoded.doubt);
        return log;
    });
}

} // namespace sandtable
