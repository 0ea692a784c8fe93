#include "core/lab/findings/findings.h"

#include "core/base/lists.h"
#include "core/base/strings.h"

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
    std::vector<double> totals(chart.labels.size());
    std::string key;
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        key += fmt::format("{} {}  ", inks[index % inks.size()], chart.series[index].name);
        for (std::size_t place = 0; place < totals.size(); ++place)
            totals[place] += chart.series[index].data[place].value;
    }
    Table table{{chart.placeTitle, chart.valueTitle, key}};
    const double scale = longestBar / std::max(1e-9, totals.empty() ? 0 : std::ranges::max(totals));
    for (std::size_t place = 0; place < totals.size(); ++place) {
        std::string bar;
        for (std::size_t index = 0; index < chart.series.size(); ++index)
            bar += std::string(static_cast<std::size_t>(std::lround(chart.series[index].data[place].value * scale)),
                               inks[index % inks.size()]);
        table.rows.push_back({{chart.labels[place]}, {fmt::format("{:.0f}", totals[place])}, {bar}});
    }
    return table;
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

std::string toText(const Findings& findings)
{
    std::vector<std::string> parts;
    for (const Section& section : findings) {
        std::string& text = parts.emplace_back(section.title + '\n');
        if (!section.note.empty())
            text += "  " + section.note + '\n';
        if (section.table)
            text += tableText(*section.table);
        else if (section.chart && section.chart->kind == Chart::Kind::Columns)
            text += tableText(drawnWithCharacters(*section.chart));
    }
    return fmt::format("{}", fmt::join(parts, "\n"));
}

} // namespace sandtable
