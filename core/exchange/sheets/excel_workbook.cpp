#include "core/base/strings.h"
#include "core/exchange/sheets/archive.h"
#include "core/exchange/sheets/workbook.h"

#include <fmt/format.h>

#include <chrono>
#include <map>

namespace sandtable {
namespace {

enum class NumberStyle : std::uint8_t { Plain, Percentage, Date };

NumberStyle styleOfCode(std::string_view code)
{
    for (char closing = 0; !code.empty(); code.remove_prefix(1)) {
        const char letter = code.front();
        if (closing != 0)
            closing = letter == closing ? '\0' : closing;
        else if (letter == '"' || letter == '[')
            closing = letter == '"' ? '"' : ']';
        else if ((letter == '\\' || letter == '_' || letter == '*') && code.size() > 1)
            code.remove_prefix(1);
        else if (letter == '%')
            return NumberStyle::Percentage;
        else if (std::string_view("dDyYmM").find(letter) != std::string_view::npos)
            return NumberStyle::Date;
    }
    return NumberStyle::Plain;
}

// The formats that every workbook has, by their numbers in the standard.
NumberStyle builtInStyle(int id)
{
    if (id == 9 || id == 10)
        return NumberStyle::Percentage;
    const bool isDate =
        (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    return isDate ? NumberStyle::Date : NumberStyle::Plain;
}

// Plain or in runs, without any phonetic guide.
std::string richTextOf(pugi::xml_node holder)
{
    std::string text = holder.child_value("t");
    for (const pugi::xml_node run : holder.children("r"))
        text += run.child_value("t");
    std::string plain;
    constexpr std::string_view escapedReturn = "_x000D_";
    for (std::string_view rest = text; !rest.empty();
         rest.remove_prefix(rest.starts_with(escapedReturn) ? escapedReturn.size() : 1))
        plain.append(rest.starts_with(escapedReturn) ? 0 : 1, rest.front());
    return plain;
}

// From 0, of a place such as `AB12`.
std::optional<std::size_t> columnOfPlace(std::string_view place)
{
    std::size_t column = 0;
    for (const char letter : place.substr(0, 3))
        if (letter >= 'A' && letter <= 'Z')
            column = column * 26 + static_cast<std::size_t>(letter - 'A' + 1);
    return column > 0 ? std::optional(column - 1) : std::nullopt;
}

std::size_t rowOfPlace(std::string_view place)
{
    return parseWhole<std::size_t>(place.substr(place.find_last_not_of("0123456789") + 1)).value_or(0);
}

class ExcelWorkbook : public Workbook {
public:
    explicit ExcelWorkbook(Archive archive)
        : m_archive(std::move(archive))
    {
    }

    Result<void> open()
    {
        pugi::xml_document links;
        pugi::xml_document book;
        return m_archive.read("xl/_rels/workbook.xml.rels", links)
            .and_then([&] { return followLinks(links.document_element()); })
            .and_then([&] { return m_archive.read("xl/workbook.xml", book); })
            .map([&] { listTabs(book.document_element()); });
    }

    SheetRecords rowsOf(std::size_t tab, std::size_t mostRows) override
    {
        pugi::xml_document document;
        if (const Result<void> read = m_archive.read(m_partsOfTabs[tab], document); !read)
            return {{}, read.error()};
        RowGatherer rows(mostRows);
        for (const pugi::xml_node merge : document.document_element().child("mergeCells").children("mergeCell"))
            if (const std::vector<std::string> ends = splitAt(merge.attribute("ref").value(), ':'); ends.size() == 2)
                rows.addMerge(rowOfPlace(ends.front()), columnOfPlace(ends.front()).value_or(0),
                              rowOfPlace(ends.back()));
        std::size_t number = 0;
        for (const pugi::xml_node row : document.document_element().child("sheetData").children("row")) {
            number = std::max<std::size_t>(number + 1, row.attribute("r").as_uint());
            std::size_t column = 0;
            for (const pugi::xml_node cell : row.children("c")) {
                column = columnOfPlace(cell.attribute("r").value()).value_or(column);
                if (!cell.child("f").empty() && cell.child("v").text().empty() && kindOf(cell) != "str")
                    rows.addUnsavedFormula(number, column);
                rows.add(number, column++, textOf(cell));
                if (rows.isDone())
                    return rows.take();
            }
        }
        return rows.take();
    }

private:
    static std::string_view kindOf(pugi::xml_node cell) { return cell.attribute("t").value(); }

    Result<void> followLinks(pugi::xml_node links)
    {
        for (const pugi::xml_node link : links.children("Relationship")) {
            const std::string target = link.attribute("Target").value();
            const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            const std::string_view kind = link.attribute("Type").value();
            if (kind.ends_with("/worksheet"))
                m_partsById.emplace(link.attribute("Id").value(), part);
            if ((!kind.ends_with("/sharedStrings") && !kind.ends_with("/styles")) || !m_archive.has(part))
                continue;
            pugi::xml_document document;
            if (Result<void> read = m_archive.read(part, document); !read)
                return read;
            for (const pugi::xml_node text : document.document_element().children("si"))
                m_texts.push_back(richTextOf(text));
            readStyles(document.document_element());
        }
        return {};
    }

    void readStyles(pugi::xml_node styles)
    {
        std::map<int, NumberStyle> own;
        for (const pugi::xml_node format : styles.child("numFmts").children("numFmt"))
            own.emplace(format.attribute("numFmtId").as_int(), styleOfCode(format.attribute("formatCode").value()));
        for (const pugi::xml_node style : styles.child("cellXfs").children("xf")) {
            const int id = style.attribute("numFmtId").as_int();
            m_styles.push_back(own.contains(id) ? own.at(id) : builtInStyle(id));
        }
    }

    void listTabs(pugi::xml_node book)
    {
        m_countsFrom1904 = book.child("workbookPr").attribute("date1904").as_bool();
        for (const pugi::xml_node sheet : book.child("sheets").children("sheet")) {
            if (const auto part = m_partsById.find(sheet.attribute("id").value()); part != m_partsById.end()) {
                m_tabs.push_back({std::string(wholeLettersOf(sheet.attribute("name").value())),
                                  std::string_view(sheet.attribute("state").value()).ends_with("idden")});
                m_partsOfTabs.push_back(part->second);
            }
        }
    }

    std::string dateCell(std::string_view stored) const
    {
        using namespace std::chrono;
        constexpr double lastDay = 2'958'465;
        const std::optional<double> serial = parseNumber(trimmed(stored));
        if (!serial || *serial < 0 || *serial > lastDay)
            return std::string(stored);
        const year_month_day date(sys_days(m_countsFrom1904 ? 1904y / 1 / 1 : 1899y / 12 / 30)
                                  + days(static_cast<int>(*serial)));
        return fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
    }

    std::string textOf(pugi::xml_node cell) const
    {
        const std::string_view kind = kindOf(cell);
        const std::string_view stored = cell.child_value("v");
        if (kind == "inlineStr")
            return richTextOf(cell.child("is"));
        if (kind == "s") {
            const std::size_t index = parseWhole<std::size_t>(trimmed(stored)).value_or(m_texts.size());
            return index < m_texts.size() ? m_texts[index] : "#REF!";
        }
        if (kind == "b")
            return cell.child("v").text().as_bool() ? "TRUE" : "FALSE";
        if (!kind.empty() && kind != "n")
            return std::string(stored);
        const std::size_t index = cell.attribute("s").as_uint();
        const NumberStyle style = index < m_styles.size() ? m_styles[index] : NumberStyle::Plain;
        return style == NumberStyle::Date ? dateCell(stored) : numberCell(stored, style == NumberStyle::Percentage);
    }

    Archive m_archive;
    std::map<std::string, std::string> m_partsById;
    std::vector<std::string> m_partsOfTabs;
    std::vector<std::string> m_texts;
    /// By a cell's `s`.
    std::vector<NumberStyle> m_styles;
    bool m_countsFrom1904 = false;
};

} // namespace

Result<std::unique_ptr<Workbook>> openExcelWorkbook(Archive archive)
{
    auto workbook = std::make_unique<ExcelWorkbook>(std::move(archive));
    return workbook->open().map([&]() -> std::unique_ptr<Workbook> { return std::move(workbook); });
}

} // namespace sandtable
