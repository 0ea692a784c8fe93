#include "core/base/strings.h"
#include "core/exchange/sheets/archive.h"
#include "core/exchange/sheets/workbook.h"

#include <set>

namespace sandtable {
namespace {

// Deeper than any program nests spans of text, or groups of rows.
constexpr int deepestMarkup = 16;

std::size_t repeatsOf(pugi::xml_node node, const char* key)
{
    return std::max(1U, node.attribute(key).as_uint());
}

void addShownText(pugi::xml_node holder, std::string& text, int depth)
{
    constexpr std::size_t mostSpaces = 16;
    for (const pugi::xml_node node : holder.children()) {
        const std::string_view tag = node.name();
        if (tag.empty())
            text += node.value();
        else if (tag == "s")
            text.append(std::min(repeatsOf(node, "c"), mostSpaces), ' ');
        else if (tag == "tab" || tag == "line-break")
            text += tag == "tab" ? '\t' : '\n';
        else if (tag != "annotation" && depth < deepestMarkup)
            addShownText(node, text, depth + 1);
    }
}

std::string textOfCell(pugi::xml_node cell)
{
    const std::string_view kind = cell.attribute("value-type").value();
    const bool isError = std::string_view(cell.attribute("calcext:value-type").value()) == "error";
    if (!isError && (kind == "float" || kind == "currency" || kind == "percentage"))
        return numberCell(cell.attribute("value").value(), kind == "percentage");
    if (kind == "boolean")
        return cell.attribute("boolean-value").as_bool() ? "TRUE" : "FALSE";
    if (kind == "date")
        return std::string(std::string_view(cell.attribute("date-value").value()).substr(0, 10));
    std::string text;
    for (const pugi::xml_node paragraph : cell.children("p")) {
        text += text.empty() ? "" : "\n";
        addShownText(paragraph, text, 0);
    }
    return text.empty() ? cell.attribute("string-value").value() : text;
}

// A blank cell or row is often repeated to the edge of the sheet, and so costs nothing.
void addRow(pugi::xml_node row, std::size_t& number, RowGatherer& rows)
{
    std::vector<std::pair<std::size_t, std::string>> filled;
    std::size_t column = 0;
    for (const pugi::xml_node cell : row.children()) {
        if (!std::string_view(cell.name()).ends_with("table-cell") || rows.isDone())
            continue;
        if (!cell.attribute("formula").empty() && cell.attribute("value-type").empty() && cell.child("p").empty())
            rows.addUnsavedFormula(number, column);
        rows.addMerge(number, column, number + repeatsOf(cell, "number-rows-spanned") - 1);
        const std::string text = textOfCell(cell);
        const std::size_t end = column + repeatsOf(cell, "number-columns-repeated");
        for (const bool isBlank = withoutSpaces(text).empty(); !isBlank && column < end && !rows.isDone(); ++column) {
            rows.add(number, column, text);
            filled.emplace_back(column, text);
        }
        column = end;
    }
    const std::size_t end = number + repeatsOf(row, "number-rows-repeated");
    while (!filled.empty() && ++number < end && !rows.isDone())
        for (const auto& [place, text] : filled)
            rows.add(number, place, text);
    number = end;
}

void addRows(pugi::xml_node holder, std::size_t& number, RowGatherer& rows, int depth)
{
    for (const pugi::xml_node node : holder.children()) {
        const std::string_view tag = node.name();
        if (tag == "table-row" && !rows.isDone())
            addRow(node, number, rows);
        else if ((tag == "table-row-group" || tag.ends_with("-rows")) && depth < deepestMarkup)
            addRows(node, number, rows, depth + 1);
    }
}

class OpenDocument : public Workbook {
public:
    Result<void> open(Archive& archive)
    {
        pugi::xml_document manifest;
        if (archive.read("META-INF/manifest.xml", manifest)
            && !manifest
                    .find_node([](pugi::xml_node node) { return std::string_view(node.name()) == "encryption-data"; })
                    .empty())
            return failure("the workbook has a password; save a copy without one");
        if (Result<void> read = archive.read("content.xml", m_content); !read)
            return read;
        std::set<std::string_view> hiddenStyles;
        for (const pugi::xml_node style : m_content.document_element().child("automatic-styles").children("style"))
            if (!style.child("table-properties").attribute("display").as_bool(true))
                hiddenStyles.insert(style.attribute("name").value());
        for (const pugi::xml_node table :
             m_content.document_element().child("body").child("spreadsheet").children("table")) {
            m_tabs.push_back({std::string(wholeLettersOf(table.attribute("name").value())),
                              hiddenStyles.contains(table.attribute("style-name").value())});
            m_tables.push_back(table);
        }
        return {};
    }

    SheetRecords rowsOf(std::size_t tab, std::size_t mostRows) override
    {
        RowGatherer rows(mostRows);
        std::size_t number = 1;
        addRows(m_tables[tab], number, rows, 0);
        return rows.take();
    }

private:
    pugi::xml_document m_content;
    std::vector<pugi::xml_node> m_tables;
};

} // namespace

Result<std::unique_ptr<Workbook>> openOpenDocument(Archive archive)
{
    auto workbook = std::make_unique<OpenDocument>();
    return workbook->open(archive).map([&]() -> std::unique_ptr<Workbook> { return std::move(workbook); });
}

} // namespace sandtable
