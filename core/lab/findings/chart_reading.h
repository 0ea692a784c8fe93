#pragma once

#include "core/lab/findings/findings.h"

// What the window, the report and the command line agree on in drawing a chart.
namespace sandtable {

/// One bar, part of a bar, or point.
struct ChartPoint {
    std::size_t series = 0;
    std::size_t place = 0;

    bool operator==(const ChartPoint&) const = default;
};

struct AxisSpan {
    double low = 0;
    double high = 1;
    /// Whether its ticks must be whole numbers.
    bool isWhole = false;
};

bool isOfLines(const Chart& chart);
/// Whether its places are numbers on an axis, and not labels in a row.
bool hasNumberedPlaces(const Chart& chart);
std::size_t placeCountOf(const Chart& chart);
/// Along the axis of places, on which labels stand at 0, 1, 2...
double positionOfPlace(const Chart& chart, std::size_t place);
const Datum& datumAt(const Chart& chart, ChartPoint point);
/// By place and then by series, without the empty data that only keep a series' places in step.
std::vector<ChartPoint> drawnPointsOf(const Chart& chart);
/// Where a bar begins: at the end of those of its sign in earlier series. For a line it is 0.
double footOf(const Chart& chart, ChartPoint point);

/// These take in the intervals and the marks.
AxisSpan valueSpanOf(const Chart& chart);
AxisSpan placeSpanOf(const Chart& chart);
/// The expected range, with its open ends at those of the axis.
std::optional<std::pair<double, double>> shadedRangeOf(const Chart& chart);

/// As 0xRRGGBB, for a light or a dark ground. Series of one hue and different names get different colours.
std::uint32_t colorOfSeries(const Chart& chart, std::size_t series);

/// "62.5%", "1.25".
std::string chartFigureText(const Chart& chart, double value);
std::string placeLabel(const Chart& chart, std::size_t place);
/// Where it is on one line, and on the next its series, value and interval.
std::string chartPointText(const Chart& chart, ChartPoint point);
/// "Expected: 40% to 60%", "Target: 60%" and "Now: 30". Each is empty if the chart has no such mark.
std::string expectedLabel(const Chart& chart);
std::string targetLabel(const Chart& chart);
std::string presentLabel(const Chart& chart, std::string_view word = "Now");

} // namespace sandtable
