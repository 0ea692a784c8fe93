#include "core/lab/findings/chart_reading.h"

#include "core/base/percent.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace sandtable {
namespace {

bool isWholeFigure(double number)
{
    return number == std::round(number);
}

void stretchTo(AxisSpan& span, double number)
{
    if (!std::isfinite(number))
        return;
    span.low = std::min(span.low, number);
    span.high = std::max(span.high, number);
}

} // namespace

bool isOfLines(const Chart& chart)
{
    return chart.kind == Chart::Kind::Curve || chart.kind == Chart::Kind::Lines;
}

bool hasNumberedPlaces(const Chart& chart)
{
    return isOfLines(chart) && !chart.places.empty();
}

std::size_t placeCountOf(const Chart& chart)
{
    return hasNumberedPlaces(chart) ? chart.places.size() : chart.labels.size();
}

double positionOfPlace(const Chart& chart, std::size_t place)
{
    return hasNumberedPlaces(chart) ? chart.places[place] : static_cast<double>(place);
}

const Datum& datumAt(const Chart& chart, ChartPoint point)
{
    return chart.series[point.series].data[point.place];
}

std::vector<ChartPoint> drawnPointsOf(const Chart& chart)
{
    std::vector<ChartPoint> points;
    for (std::size_t place = 0; place < placeCountOf(chart); ++place) {
        for (std::size_t series = 0; series < chart.series.size(); ++series) {
            if (place >= chart.series[series].data.size())
                continue;
            const Datum& datum = datumAt(chart, {series, place});
            const bool isFiller =
                !isOfLines(chart) && chart.series.size() > 1 && datum.value == 0 && !datum.interval && !datum.link;
            if (std::isfinite(datum.value) && !isFiller)
                points.push_back({series, place});
        }
    }
    return points;
}

double footOf(const Chart& chart, ChartPoint point)
{
    double foot = 0;
    for (std::size_t series = 0; series < point.series && !isOfLines(chart); ++series) {
        const std::vector<Datum>& data = chart.series[series].data;
        const double value = point.place < data.size() ? data[point.place].value : 0;
        if (std::isfinite(value) && (value < 0) == (datumAt(chart, point).value < 0))
            foot += value;
    }
    return foot;
}

AxisSpan valueSpanOf(const Chart& chart)
{
    if (chart.isPercentage)
        return {0, 100, true};
    AxisSpan span{0, 0, true};
    for (const ChartPoint point : drawnPointsOf(chart)) {
        const Datum& datum = datumAt(chart, point);
        const auto [low, high] = datum.interval.value_or(std::pair(datum.value, datum.value));
        for (const double value : {low, datum.value, high})
            stretchTo(span, footOf(chart, point) + value);
        span.isWhole = span.isWhole && isWholeFigure(low) && isWholeFigure(high);
    }
    const auto [least, most] = chart.expected.value_or(std::pair(0.0, 0.0));
    for (const double mark : {chart.target.value_or(0), least, most})
        stretchTo(span, mark);
    constexpr double withHeadroom = 1.06;
    return {span.low * withHeadroom, span.low == span.high ? 1 : span.high * withHeadroom, span.isWhole};
}

AxisSpan placeSpanOf(const Chart& chart)
{
    if (!hasNumberedPlaces(chart))
        return {-0.5, static_cast<double>(std::max<std::size_t>(chart.labels.size(), 1)) - 0.5, true};
    const auto [least, most] = std::ranges::minmax(chart.places);
    AxisSpan span{least, most, std::ranges::all_of(chart.places, isWholeFigure)};
    stretchTo(span, chart.present.value_or(least));
    const double margin = span.high > span.low ? (span.high - span.low) / 40 : 1;
    return {span.low - margin, span.high + margin, span.isWhole};
}

std::optional<std::pair<double, double>> shadedRangeOf(const Chart& chart)
{
    if (!chart.expected)
        return std::nullopt;
    const AxisSpan span = valueSpanOf(chart);
    return std::pair(std::clamp(chart.expected->first, span.low, span.high),
                     std::clamp(chart.expected->second, span.low, span.high));
}

std::uint32_t colorOfSeries(const Chart& chart, std::size_t series)
{
    // In the order of the Hue enumerators. The party's are cool and the foes' warm.
    constexpr std::array<std::array<std::uint32_t, 6>, 4> families{
        {{0x4da3ff, 0x22b39b, 0xa07cf0, 0x6cb544, 0x3fc3e0, 0x5666d6},
         {0xf2594b, 0xea962c, 0xdb62b4, 0xa9825a, 0xc4b020, 0xb03c58},
         {0x8f8ea3, 0x5f7f86, 0xb5a79a, 0x6b6880, 0x9fb0a0, 0xb79fb8},
         {0xe0a030, 0x4da3ff, 0x22b39b, 0xdb62b4, 0xa07cf0, 0x6cb544}}};
    const Series& own = chart.series[series];
    std::set<std::string_view> earlier;
    for (const Series& other : chart.series) {
        if (other.hue == own.hue && other.name == own.name)
            break;
        if (other.hue == own.hue)
            earlier.insert(other.name);
    }
    return families[indexOf(own.hue)][earlier.size() % families.front().size()];
}

std::string chartFigureText(const Chart& chart, double value)
{
    if (chart.isPercentage)
        return percentFigure(value, isWholeFigure(std::round(value * 1e6) / 1e6) ? 0 : 1) + '%';
    const double scale = std::abs(value) < 10 ? 100 : 10;
    // Adding nothing turns -0 into 0.
    return fmt::format("{}", std::round(value * scale) / scale + 0.0);
}

std::string placeLabel(const Chart& chart, std::size_t place)
{
    return hasNumberedPlaces(chart) ? fmt::format("{:.10g}", chart.places[place]) : chart.labels[place];
}

std::string chartPointText(const Chart& chart, ChartPoint point)
{
    const Datum& datum = datumAt(chart, point);
    const std::string& series = chart.series[point.series].name;
    // The figure has a percent sign of its own.
    const std::string what = series.empty()
        ? chart.valueTitle.substr(0, chart.isPercentage ? chart.valueTitle.rfind(", %") : std::string::npos)
        : series;
    std::string text = fmt::format("{}{}\n{}{}", chart.placeTitle.empty() ? "" : chart.placeTitle + " = ",
                                   placeLabel(chart, point.place), what.empty() ? "" : what + ": ",
                                   chartFigureText(chart, datum.value));
    if (datum.interval)
        text += fmt::format(" ({} to {})", chartFigureText(chart, datum.interval->first),
                            chartFigureText(chart, datum.interval->second));
    return text;
}

std::string expectedLabel(const Chart& chart)
{
    if (!chart.expected)
        return {};
    const auto [least, most] = *chart.expected;
    if (std::isfinite(least) && std::isfinite(most))
        return fmt::format("Expected: {} to {}", chartFigureText(chart, least), chartFigureText(chart, most));
    if (std::isfinite(least))
        return "Expected: at least " + chartFigureText(chart, least);
    return std::isfinite(most) ? "Expected: at most " + chartFigureText(chart, most) : "Expected: anything";
}

std::string targetLabel(const Chart& chart)
{
    return chart.target ? "Target: " + chartFigureText(chart, *chart.target) : std::string();
}

std::string presentLabel(const Chart& chart, std::string_view word)
{
    if (!chart.present)
        return {};
    return hasNumberedPlaces(chart) ? fmt::format("{}: {:.10g}", word, *chart.present) : std::string(word);
}

} // namespace sandtable
