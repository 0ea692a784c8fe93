#include "core/files/studies/report_cards.h"

#include "core/files/studies/board_svg.h"
#include "core/files/text/json.h"
#include "core/lab/findings/chart_reading.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// In characters: a longer cell is a sentence, and may wrap.
constexpr std::size_t longestUnbroken = 26;

OutJson axisJson(const std::string& title, AxisSpan span)
{
    return {{"title", title}, {"low", span.low}, {"high", span.high}, {"isWhole", span.isWhole}};
}

OutJson seriesJson(const Chart& chart)
{
    OutJson list = OutJson::array();
    for (std::size_t index = 0; index < chart.series.size(); ++index)
        list.push_back({{"name", chart.series[index].name},
                        {"color", fmt::format("#{:06x}", colorOfSeries(chart, index))},
                        {"points", OutJson::array()}});
    for (const ChartPoint point : drawnPointsOf(chart)) {
        const Datum& datum = datumAt(chart, point);
        const double foot = footOf(chart, point);
        OutJson json{{"place", positionOfPlace(chart, point.place)},
                     {"value", datum.value},
                     {"text", chartPointText(chart, point)}};
        if (datum.interval)
            json["interval"] = {foot + datum.interval->first, foot + datum.interval->second};
        list[point.series]["points"].push_back(json);
    }
    return list;
}

OutJson chartJson(const Chart& chart, Tense tense)
{
    // In the order of the Chart::Kind enumerators.
    constexpr std::array kinds{"columns", "bars", "curve", "lines"};
    OutJson json{{"kind", kinds[indexOf(chart.kind)]},
                 {"places", axisJson(chart.placeTitle, placeSpanOf(chart))},
                 {"values", axisJson(chart.valueTitle, valueSpanOf(chart))},
                 {"series", seriesJson(chart)}};
    if (!hasNumberedPlaces(chart))
        json["labels"] = chart.labels;
    if (const std::optional<std::pair<double, double>> range = shadedRangeOf(chart))
        json["expected"] = {{"range", *range}, {"label", expectedLabel(chart)}};
    if (chart.target)
        json["target"] = {{"value", *chart.target}, {"label", targetLabel(chart)}};
    if (chart.present)
        json["present"] = {{"place", *chart.present},
                           {"label", presentLabel(chart, tense == Tense::MadeBefore ? "Before" : "Now")}};
    return json;
}

// In characters, with its headings and sentences wrapped.
std::size_t breadthOf(const Table& table)
{
    constexpr std::size_t narrowestColumn = 7;
    std::size_t breadth = 0;
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        std::size_t longest = narrowestColumn;
        for (const std::vector<TableCell>& row : table.rows)
            longest = std::max(longest, column < row.size() ? row[column].text.size() : 0);
        breadth += std::min(longest, longestUnbroken) + 2;
    }
    return breadth;
}

std::string cellHtml(const TableCell& cell)
{
    return fmt::format("<td{}{}>{}</td>", cell.text.size() > longestUnbroken ? R"( class="long")" : "",
                       cell.shade ? fmt::format(R"( style="background:#{:06x}")", colorOfShade(*cell.shade)) : "",
                       escapedForHtml(cell.text));
}

std::string figuresHtml(const Section& section, Tense tense)
{
    std::string html;
    // In an attribute, the data needs no escaping beyond that of any other text.
    if (section.chart && !drawnPointsOf(*section.chart).empty())
        html += fmt::format(R"(<div class="chart"><canvas role="img" aria-label="{}" data-chart="{}"></canvas></div>)",
                            escapedForHtml(section.title), escapedForHtml(dumped(chartJson(*section.chart, tense))));
    if (section.table && !section.table->rows.empty())
        html += tableHtml(*section.table);
    return html.empty() ? html : R"(<div class="pair">)" + html + "</div>";
}

std::string_view classesOf(const Section& section)
{
    constexpr std::size_t widestInAColumn = 66;
    constexpr std::size_t mostRowsUnderAChart = 5;
    if (section.isMainFinding)
        return "main";
    if (!section.table)
        return {};
    const bool isTall = section.chart && section.table->rows.size() > mostRowsUnderAChart;
    const bool isCurve = section.chart && section.chart->kind == Chart::Kind::Curve;
    return isTall || isCurve || breadthOf(*section.table) > widestInAColumn ? "wide" : "";
}

} // namespace

std::string tableHtml(const Table& table)
{
    std::string html = R"(<div class="table"><table><tr>)";
    for (const std::string& heading : table.headings)
        html += "<th>" + escapedForHtml(heading) + "</th>";
    for (const std::vector<TableCell>& row : table.rows) {
        html += "</tr>\n<tr>";
        for (const TableCell& cell : row)
            html += cellHtml(cell);
    }
    return html + "</tr></table></div>\n";
}

std::string cardHtml(std::string_view title, std::string_view content, Tense tense, std::string_view classes)
{
    // In the order of the Tense enumerators.
    constexpr std::array badges{"", R"(<span class="tense before">Before</span> )",
                                R"(<span class="tense after">After</span> )",
                                R"(<span class="tense both">Before and after</span> )",
                                R"(<span class="tense before">Made before the change</span> )"};
    return fmt::format("<section class=\"{}\"><h3>{}{}</h3>\n{}</section>\n", classes, badges[indexOf(tense)],
                       escapedForHtml(title), content);
}

std::string sectionHtml(const Section& section, Tense tense)
{
    std::string html;
    if (!section.note.empty())
        html += fmt::format("<p class=\"note\">{}</p>\n", escapedForHtml(section.note));
    for (const Link& link : section.links)
        if (const std::string run = linkedRunText(link); !run.empty())
            html += fmt::format("<p class=\"run\">{}</p>\n", escapedForHtml(run));
    return cardHtml(section.title, html + figuresHtml(section, tense), tense,
                    fmt::format("{}{}", classesOf(section), section.isWarning ? " warning" : ""));
}

} // namespace sandtable
