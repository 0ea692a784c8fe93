#include "core/files/studies/html_report.h"

#include "core/files/studies/report_assets.h"
#include "core/files/text/json.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/tally_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string escaped(std::string_view text)
{
    std::string html;
    for (const char letter : text)
        html += std::string_view("<>&\"'").find(letter) != std::string_view::npos
            ? fmt::format("&#{};", static_cast<int>(letter))
            : std::string(1, letter);
    return html;
}

std::string_view colorOf(const Terrain& terrain)
{
    if (terrain.blocksMovement)
        return terrain.blocksSight ? "#4a4858" : "#8fb8de";
    if (terrain.damage > 0)
        return "#f0b49a";
    if (terrain.blocksSight)
        return "#c4c2cf";
    if (terrain.cover != 0 || terrain.moveCost > 1)
        return "#b5cfa0";
    return terrain.glyph == floorGlyph ? "#f1efe9" : "#e3cf9d";
}

// A tile is one unit of the picture, and a run of alike tiles one rectangle.
std::string mapSvg(const Scenario& scenario, std::string_view title, std::string_view over)
{
    const Grid& grid = scenario.grid();
    std::string svg =
        fmt::format(R"(<figure><svg role="img" aria-label="{}" viewBox="0 0 {} {}"><g shape-rendering="crispEdges">)",
                    title, grid.width(), grid.height());
    for (int y = 0; y < grid.height(); ++y) {
        const std::string& row = scenario.source().map.rows[static_cast<std::size_t>(y)];
        for (std::size_t x = 0, end = 0; x < row.size(); x = end) {
            end = std::min(row.size(), row.find_first_not_of(row[x], x));
            const Terrain& terrain = grid.legend().of(row[x]);
            svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="1" fill="{}"><title>{}</title></rect>)", x, y,
                               end - x, colorOf(terrain), escaped(terrain.name));
        }
    }
    return fmt::format("{}</g>{}</svg><figcaption>{}</figcaption></figure>\n", svg, over, title);
}

std::string unitsSvg(const Scenario& scenario)
{
    std::string svg;
    for (const UnitId unit : scenario.unitIds().first(scenario.source().units.size())) {
        const Tile at = scenario.unit(unit).spec.at;
        const bool isParty = scenario.unit(unit).side == scenario.party();
        svg += fmt::format(
            R"svg(<g transform="translate({}.5 {}.5)"><title>{}</title>{}<text y="0.17">{}</text></g>)svg", at.x, at.y,
            escaped(scenario.label(unit)),
            isParty ? R"(<circle r="0.44" class="party"/>)" : R"(<path d="M0-.54.54 0 0 .54-.54 0z" class="foes"/>)",
            indexOf(unit) + 1);
    }
    return svg;
}

std::string heatSvg(const Scenario& scenario, const Details& details, Heat kind)
{
    const std::vector<double> levels = heatLevels(details, kind);
    std::string svg;
    for (const Cell cell : scenario.grid().openCells())
        if (const Tile tile = scenario.grid().tileAt(cell); levels[indexOf(cell)] > 0)
            svg += fmt::format(
                R"(<rect x="{}" y="{}" width="1" height="1" class="heat" opacity="{:.2f}"><title>{}: {}</title></rect>)",
                tile.x, tile.y, levels[indexOf(cell)], toText(tile), details.heat[indexOf(kind)][indexOf(cell)]);
    return svg;
}

std::string tableHtml(const Table& table)
{
    std::string html = "<table><tr>";
    for (const std::string& heading : table.headings)
        html += "<th>" + escaped(heading) + "</th>";
    for (const std::vector<TableCell>& row : table.rows) {
        html += "</tr>\n<tr>";
        for (const TableCell& cell : row)
            html +=
                fmt::format("<td{}>{}</td>",
                            cell.shade ? fmt::format(R"( style="background:#{:06x}")", colorOfShade(*cell.shade)) : "",
                            escaped(cell.text));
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
    std::string html = fmt::format("<section><h2>{}</h2>\n", escaped(section.title));
    if (!section.note.empty())
        html += fmt::format("<p class=\"{}\">{}</p>\n", section.isWarning ? "warning" : "note", escaped(section.note));
    html += "<div class=\"pair\">";
    // In an attribute, the data needs no escaping beyond that of any other text.
    if (section.chart)
        html += fmt::format(R"(<div class="chart"><canvas role="img" aria-label="{}" data-chart="{}"></canvas></div>)",
                            escaped(section.title), escaped(dumped(chartJson(*section.chart))));
    return html + (section.table ? tableHtml(*section.table) : "") + "</div></section>\n";
}

} // namespace

std::string htmlReport(const Scenario& scenario, const Tally& tally, std::uint64_t seed, const Findings& further)
{
    const std::string title = escaped(scenario.spec().name.empty() ? "Untitled encounter" : scenario.spec().name);
    std::string body = fmt::format("<h1>{}</h1>\n<p class=\"headline\">The party wins {}</p>\n<p>{}</p>\n<p "
                                   "class=\"note\">With {}. {} battles, seed {}, Sandtable {}</p>\n",
                                   title, toText(tally.winRate(scenario.party())), escaped(scenario.spec().description),
                                   escaped(toText(tally.lineup)), tally.runs, seed, SANDTABLE_VERSION);
    body += fmt::format("<section><h2>The encounter</h2><div class=\"pair\">{}{}</div></section>\n",
                        mapSvg(scenario, "The start, with the party as circles", unitsSvg(scenario)),
                        tableHtml(rosterOf(scenario)));
    body += sectionHtml(outcomeSection(scenario, tally, seed));
    for (const Findings& findings : {further, detailSections(scenario, tally)})
        for (const Section& section : findings)
            body += sectionHtml(section);
    body += R"(<section><h2>Heat maps</h2><p class="note">Darker is more often.</p><div class="maps">)";
    for (const Heat kind : heatKinds)
        body += mapSvg(scenario, titleOf(kind), heatSvg(scenario, tally.details.value(), kind));
    const std::string_view library =
        assets::chartLibrary().substr(0, assets::chartLibrary().rfind("//# sourceMappingURL"));
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
        "content=\"width=device-width\"><title>{}</title>\n<style>\n{}</style></head>\n<body>\n{}</div></section>\n"
        "<script>\n{}</script>\n<script>\n{}</script>\n</body></html>\n",
        title, assets::reportStyle(), body, library, assets::reportScript());
}

} // namespace sandtable
