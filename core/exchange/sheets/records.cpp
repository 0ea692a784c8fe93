#include "core/exchange/sheets/records.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace sandtable {
namespace {

class Splitter {
public:
    Splitter(char separator, char quote, std::size_t mostRows)
        : m_mostRows(mostRows)
    {
        csv_init(&m_parser, strict);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
        csv_set_quote(&m_parser, static_cast<unsigned char>(quote));
        csv_set_blk_size(&m_parser, chunkBytes);
        // Some exporters add a tab after a closing quote, but where it is the separator it is not a space.
        if (separator == '\t')
            csv_set_space_func(&m_parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    }
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;
    ~Splitter() { csv_free(&m_parser); }

    bool stoppedAtQuote() const { return m_stoppedAtQuote; }

    SheetRecords split(std::string_view text)
    {
        while (!text.empty() && !isDone()) {
            const std::string_view chunk = text.substr(0, chunkBytes);
            const std::size_t taken = feed(chunk);
            text.remove_prefix(taken);
            if (taken == chunk.size())
                continue;
            if (m_parser.quoted != 0 || csv_error(&m_parser) != CSV_EPARSE) {
                m_stoppedAtQuote = true;
                refuse("a quoted cell goes on after its closing quote; a quote is missing, or one inside the cell is "
                       "not doubled");
                break;
            }
            // A quote inside a plain cell, as in 6" blade, can only be text.
            csv_set_opts(&m_parser, CSV_REPALL_NL);
            text.remove_prefix(feed(text.substr(0, 1)));
            csv_set_opts(&m_parser, strict);
        }
        if (!isDone() && csv_fini(&m_parser, onCell, onRowEnd, this) != 0)
            refuse("a quote opens here and is never closed; the file may be cut off");
        return std::move(m_records);
    }

private:
    static constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;
    static constexpr std::size_t chunkBytes = 16384;

    static void onCell(void* bytes, std::size_t size, void* self)
    {
        static_cast<Splitter*>(self)->addCell({static_cast<const char*>(bytes), size});
    }

    static void onRowEnd(int ending, void* self) { static_cast<Splitter*>(self)->endRow(ending); }

    std::size_t feed(std::string_view text)
    {
        return csv_parse(&m_parser, text.data(), text.size(), onCell, onRowEnd, this);
    }

    bool isDone() const { return m_records.fault || m_records.rows.size() >= m_mostRows; }

    void refuse(std::string message)
    {
        if (!isDone())
            m_records.fault = errorAt(fmt::format("{}, column {}", rowPlace(m_number), columnLetters(m_row.width)),
                                      std::move(message));
    }

    void addCell(std::string_view text)
    {
        text = withoutSpaces(text);
        if (!text.empty() && m_row.width >= mostSheetColumns)
            refuse(fmt::format("the sheet is wider than the limit of {} columns", mostSheetColumns));
        if (!text.empty() && !isDone()) {
            m_row.cells.resize(m_row.width);
            std::string& cell = m_row.cells.emplace_back();
            for (std::size_t at = 0; at < text.size(); ++at)
                if (text[at] != '\r' || !text.substr(at).starts_with("\r\n"))
                    cell += text[at] == '\r' ? '\n' : text[at];
        }
        ++m_row.width;
    }

    void endRow(int ending)
    {
        if (std::exchange(m_lastEnding, ending) == '\r' && ending == '\n' && m_row.width == 0)
            return;
        m_row.number = m_number++;
        if (!m_row.cells.empty() && !isDone())
            m_records.rows.push_back(std::move(m_row));
        m_row = {};
    }

    csv_parser m_parser{};
    std::size_t m_mostRows;
    SheetRecords m_records;
    SheetRow m_row;
    std::size_t m_number = 1;
    int m_lastEnding = 0;
    bool m_stoppedAtQuote = false;
};

} // namespace

std::size_t SheetRow::filled() const
{
    return cells.size() - static_cast<std::size_t>(std::ranges::count_if(cells, &std::string::empty));
}

SheetRecords splitRecords(std::string_view text, char separator, std::size_t mostRows)
{
    Splitter splitter(separator, '"', mostRows);
    SheetRecords records = splitter.split(text);
    // Copied cells are often not quoted at all, and then "Lucky" Jim is a name.
    if (separator == '\t' && splitter.stoppedAtQuote())
        return Splitter(separator, '\0', mostRows).split(text);
    return records;
}

std::string_view withoutSpaces(std::string_view text)
{
    static constexpr std::array<std::string_view, 9> spaces{" ",      "\t",     "\r",     "\n",    "\u00A0",
                                                            "\u200B", "\u202F", "\u3000", "\uFEFF"};
    for (std::size_t before = 0; !text.empty() && std::exchange(before, text.size()) != text.size();) {
        for (const std::string_view space : spaces) {
            while (text.starts_with(space))
                text.remove_prefix(space.size());
            while (text.ends_with(space))
                text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string columnLetters(std::size_t column)
{
    constexpr std::size_t letters = 26;
    return (column >= letters ? columnLetters(column / letters - 1) : "") + static_cast<char>('A' + column % letters);
}

std::string rowPlace(std::size_t number)
{
    return fmt::format("row {}", number);
}

} // namespace sandtable
