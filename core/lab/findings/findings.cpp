#include "core/lab/findings/findings.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/lab/findings/chart_reading.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {
namespace {

std::size_t widthOf(std::string_view text)
{
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isUtf8Continuation));
}

std::string tableText(const Table& table)
{
    std::vector<std::vector<std::string>> lines{table.headings};
    for (const std::vector<TableCell>& row : table.rows)
        lines.push_back(collected(row, &TableCell::text));
    std::vector<std::size_t> widths(table.headings.size());
    for (const std::vector<std::string>& line : lines)
        for (std::size_t column = 0; column < line.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(line[column]));
    std::string text;
    for (const std::vector<std::string>& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column)
            text += "  " + line[column] + std::string(widths[column] - widthOf(line[column]), ' ');
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

Table drawnWithCharacters(const Chart& chart)
{
    constexpr double longestBar = 40;
    constexpr std::string_view inks = "#=+";
    const std::vector<ChartPoint> points = drawnPointsOf(chart);
    std::vector<double> totals(placeCountOf(chart));
    double longest = 1e-9;
    for (const ChartPoint point : points) {
        totals[point.place] += datumAt(chart, point).value;
        longest = std::max(longest, std::abs(footOf(chart, point) + datumAt(chart, point).value));
    }
    std::string key;
    for (std::size_t index = 0; index < chart.series.size(); ++index)
        if (!chart.series[index].name.empty())
            key += fmt::format("{} {}  ", inks[index % inks.size()], chart.series[index].name);
    Table table{{chart.placeTitle, chart.valueTitle, key}};
    table.rows.reserve(totals.size());
    for (std::size_t place = 0; place < totals.size(); ++place)
        table.rows.push_back({{placeLabel(chart, place)}, {chartFigureText(chart, totals[place])}, {}});
    for (const ChartPoint point : points) {
        const long length = std::lround(std::abs(datumAt(chart, point).value) * (longestBar / longest));
        table.rows[point.place].back().text.append(static_cast<std::size_t>(length), inks[point.series % inks.size()]);
    }
    return table;
}

// Some of the places, evenly spread, and always the last.
Table sampledAsTable(const Chart& chart)
{
    constexpr std::size_t mostRows = 8;
    Table table{{chart.placeTitle}};
    for (const Series& series : chart.series)
        table.headings.push_back(series.name.empty() ? chart.valueTitle : series.name);
    const std::size_t count = placeCountOf(chart);
    const std::size_t rows = std::min(count, mostRows);
    for (std::size_t index = 0; index < rows; ++index) {
        const std::size_t place = index * (count - 1) / std::max<std::size_t>(rows - 1, 1);
        std::vector<TableCell>& row = table.rows.emplace_back(1, TableCell{placeLabel(chart, place)});
        for (const Series& series : chart.series) {
            const bool isKnown = place < series.data.size() && std::isfinite(series.data[place].value);
            row.push_back({isKnown ? chartFigureText(chart, series.data[place].value) : "-"});
        }
    }
    return table;
}

std::string chartInCharacters(const Chart& chart)
{
    if (drawnPointsOf(chart).empty())
        return {};
    std::string text = tableText(isOfLines(chart) ? sampledAsTable(chart) : drawnWithCharacters(chart));
    for (const std::string& mark : {presentLabel(chart), targetLabel(chart), expectedLabel(chart)})
        text += mark.empty() ? "" : "  " + mark + '\n';
    return text;
}

} // namespace

std::vector<Proposal> proposalsIn(const Findings& findings)
{
    std::vector<Proposal> proposals;
    for (const Section& section : findings)
        if (section.proposal)
            proposals.push_back(*section.proposal);
    return proposals;
}

Datum datumOf(const Rate& rate, std::optional<Link> link)
{
    if (rate.isOfOneBattle)
        return {100 * rate.rate, {}, std::move(link)};
    return {100 * rate.rate, std::pair(100 * rate.low, 100 * rate.high), std::move(link)};
}

std::uint32_t colorOfShade(double shade)
{
    constexpr std::array<std::uint32_t, 3> stops{0xf08a7e, 0xf5e3a3, 0x7db4f5};
    const std::size_t first = shade < 0.5 ? 0 : 1;
    const double share = std::clamp(2 * shade - static_cast<double>(first), 0.0, 1.0);
    std::uint32_t color = 0;
    for (const unsigned shift : {16U, 8U, 0U})
        color |= static_cast<std::uint32_t>(
                     std::lerp<double>((stops[first] >> shift) & 0xffU, (stops[first + 1] >> shift) & 0xffU, share))
            << shift;
    return color;
}

std::string differenceText(const Rate& difference)
{
    if (difference.low == difference.high)
        return "exactly 0";
    return fmt::format("{:+.1f} ({:+.1f} to {:+.1f})", 100 * difference.rate, 100 * difference.low,
                       100 * difference.high);
}

std::string linkedRunText(const Link& link)
{
    const auto* run = std::get_if<std::uint64_t>(&link.which);
    if (run == nullptr)
        return {};
    return fmt::format("{}: run {}{}", link.title, *run, link.step > 0 ? fmt::format(", step {}", link.step) : "");
}

std::string toText(const Findings& findings)
{
    std::vector<std::string> parts;
    for (const Section& section : findings) {
        std::string& text = parts.emplace_back(section.title + '\n');
        if (!section.note.empty())
            text += "  " + section.note + '\n';
        for (const Link& link : section.links)
            if (const std::string run = linkedRunText(link); !run.empty())
                text += "  " + run + '\n';
        if (section.table)
            text += tableText(*section.table);
        else if (section.chart)
            text += chartInCharacters(*section.chart);
    }
    return fmt::format("{}", fmt::join(parts, "\n"));
}

} // namespace sandtable
