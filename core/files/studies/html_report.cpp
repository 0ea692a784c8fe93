#include "core/files/studies/html_report.h"

#include "core/files/studies/board_svg.h"
#include "core/files/studies/report_assets.h"
#include "core/files/text/json.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/tally_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string tableHtml(const Table& table)
{
    std::string html = "<table><tr>";
    for (const std::string& heading : table.headings)
        html += "<th>" + escapedForHtml(heading) + "</th>";
    for (const std::vector<TableCell>& row : table.rows) {
        html += "</tr>\n<tr>";
        for (const TableCell& cell : row)
            html +=
                fmt::format("<td{}>{}</td>",
                            cell.shade ? fmt::format(R"( style="background:#{:06x}")", colorOfShade(*cell.shade)) : "",
                            escapedForHtml(cell.text));
    }
    return html + "</tr></table>\n";
}

Table rosterOf(const Scenario& scenario)
{
    Table table{{"", "Unit", "Side", "Health", "AI"}};
    for (const UnitId unit : scenario.unitIds().first(scenario.source().units.size())) {
        const UnitSpec& spec = scenario.unit(unit).spec;
        table.rows.push_back({{std::to_string(indexOf(unit) + 1)},
                              {scenario.label(unit)},
                              {spec.side},
                              {std::to_string(spec.stats.health)},
                              {spec.ai.profile == AiProfile::OwnList ? "own list" : toText(spec.ai)}});
    }
    return table;
}

OutJson chartJson(const Chart& chart)
{
    // In the order of the Chart::Kind and Hue enumerators.
    constexpr std::array kinds{"columns", "bars", "curve"};
    constexpr std::array hues{"#3b82d9", "#d9534a", "#8a8896", "#e0a030"};
    OutJson json{
        {"kind", kinds[indexOf(chart.kind)]}, {"placeTitle", chart.placeTitle}, {"valueTitle", chart.valueTitle},
        {"isPercentage", chart.isPercentage}, {"labels", chart.labels},         {"places", chart.places}};
    for (const Series& series : chart.series) {
        OutJson data = OutJson::array();
        for (const Datum& datum : series.data)
            data.push_back(
                {{"value", datum.value}, {"interval", datum.interval ? OutJson(*datum.interval) : OutJson()}});
        json["series"].push_back({{"name", series.name}, {"color", hues[indexOf(series.hue)]}, {"data", data}});
    }
    return json;
}

std::string sectionHtml(const Section& section)
{
    std::string html = fmt::format("<section><h2>{}</h2>\n", escapedForHtml(section.title));
    if (!section.note.empty())
        html += fmt::format("<p class=\"{}\">{}</p>\n", section.isWarning ? "warning" : "note",
                            escapedForHtml(section.note));
    html += "<div class=\"pair\">";
    // In an attribute, the data needs no escaping beyond that of any other text.
    if (section.chart)
        html += fmt::format(R"(<div class="chart"><canvas role="img" aria-label="{}" data-chart="{}"></canvas></div>)",
                            escapedForHtml(section.title), escapedForHtml(dumped(chartJson(*section.chart))));
    return html + (section.table ? tableHtml(*section.table) : "") + "</div></section>\n";
}

} // namespace

std::string htmlReport(const Scenario& scenario, const Tally& tally, std::uint64_t seed, const Findings& further)
{
    const std::string title =
        escapedForHtml(scenario.spec().name.empty() ? "Untitled encounter" : scenario.spec().name);
    std::string body =
        fmt::format("<h1>{}</h1>\n<p class=\"headline\">The party wins {}</p>\n<p>{}</p>\n<p "
                    "class=\"note\">With {}. {} battles, seed {}, Sandtable {}</p>\n",
                    title, toText(tally.winRate(scenario.party())), escapedForHtml(scenario.spec().description),
                    escapedForHtml(toText(tally.lineup)), tally.runs, seed, SANDTABLE_VERSION);
    body += fmt::format("<section><h2>The encounter</h2><div class=\"pair\">{}{}</div></section>\n",
                        startFigure(scenario), tableHtml(rosterOf(scenario)));
    body += sectionHtml(outcomeSection(scenario, tally, seed));
    for (const Findings& findings : {further, detailSections(scenario, tally)})
        for (const Section& section : findings)
            body += sectionHtml(section);
    body += R"(<section><h2>Heat maps</h2><p class="note">Darker is more often.</p><div class="maps">)";
    for (const Heat kind : heatKinds)
        body += heatFigure(scenario, tally.details.value(), kind);
    const std::string_view library =
        assets::chartLibrary().substr(0, assets::chartLibrary().rfind("//# sourceMappingURL"));
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
        "content=\"width=device-width\"><title>{}</title>\n<style>\n{}</style></head>\n<body>\n{}</div></section>\n"
        "<script>\n{}</script>\n<script>\n{}</script>\n</body></html>\n",
        title, assets::reportStyle(), body, library, assets::reportScript());
}

} // namespace sandtable
