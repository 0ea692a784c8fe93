#include "widgets/lab/chart_plot.h"

#include "widgets/art/conversions.h"
#include "widgets/look/theme.h"

namespace sandtable {
namespace {

constexpr int keyRowHeight = 17;
constexpr int keyIconWidth = 16;
/// Of a key's entry, besides its name: the icon and the gaps.
constexpr int keyEntryMargin = keyIconWidth + 22;
constexpr int keyLongestName = 220;
constexpr double barThickness = 0.74;
constexpr std::size_t mostDottedPoints = 40;

// Steps of 1, 2 or 5 times a power of ten.
class RoundTicker final : public QCPAxisTicker {
public:
    RoundTicker(bool isWhole, int count)
        : m_isWhole(isWhole)
    {
        setTickCount(std::clamp(count, 2, 12));
    }

protected:
    double getTickStep(const QCPRange& range) override
    {
        double magnitude = 1;
        const double mantissa = getMantissa(range.size() / tickCount(), &magnitude);
        return std::max(m_isWhole ? 1.0 : 0.0, magnitude * pickClosest(mantissa, {1, 2, 5, 10}));
    }

private:
    bool m_isWhole;
};

QColor faded(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

std::vector<std::vector<ChartPoint>> pointsBySeries(const Chart& chart)
{
    std::vector<std::vector<ChartPoint>> lists(chart.series.size());
    for (const ChartPoint point : drawnPointsOf(chart))
        lists[point.series].push_back(point);
    return lists;
}

} // namespace

ChartPlot::ChartPlot(Chart chart)
    : m_chart(std::move(chart))
    , m_font(font())
    , m_outline(new QCPItemRect(this))
{
    m_font.setPixelSize(11);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setBackground(themeColors().base);
    // Cached labels are blurred at fractional scales.
    setPlottingHint(QCP::phCacheLabels, false);
    setAutoAddPlottableToLegend(false);
    styleAxes();
    if (isOfLines(m_chart))
        addLines();
    else
        addBars();
    addExpected();
    addTarget();
    addPresent();
    placeKey();
    m_outline->setLayer("overlay");
    m_outline->setClipToAxisRect(false);
    m_outline->setPen(QPen(themeColors().accent, 2));
    m_outline->setVisible(false);
    for (QCPItemPosition* corner : m_outline->positions())
        corner->setType(QCPItemPosition::ptAbsolute);
}

QPointF ChartPlot::coordsOf(double position, double value) const
{
    return lies() ? QPointF(value, position) : QPointF(position, value);
}

QPointF ChartPlot::pixelOf(double position, double value) const
{
    const QPointF coords = coordsOf(position, value);
    return {xAxis->coordToPixel(coords.x()), yAxis->coordToPixel(coords.y())};
}

QRectF ChartPlot::boxOf(ChartPoint point) const
{
    const double position = positionOfPlace(m_chart, point.place);
    const double foot = footOf(m_chart, point);
    const double head = foot + datumAt(m_chart, point).value;
    if (isOfLines(m_chart))
        return {pixelOf(position, head) - QPointF(5, 5), QSizeF(10, 10)};
    return QRectF(pixelOf(position - barThickness / 2, foot), pixelOf(position + barThickness / 2, head)).normalized();
}

void ChartPlot::outline(std::optional<ChartPoint> point)
{
    m_outline->setVisible(point.has_value());
    if (point) {
        m_outline->topLeft->setCoords(boxOf(*point).topLeft());
        m_outline->bottomRight->setCoords(boxOf(*point).bottomRight());
    }
    m_outline->layer()->replot();
}

void ChartPlot::styleAxes()
{
    const ThemeColors& colors = themeColors();
    for (const auto& [axis, span] :
         {std::pair(placeAxis(), placeSpanOf(m_chart)), std::pair(valueAxis(), valueSpanOf(m_chart))}) {
        axis->setRange(span.low, span.high);
        axis->setBasePen(QPen(colors.border));
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(m_font);
        axis->setTickLabelColor(colors.text);
        axis->setLabelFont(m_font);
        axis->setLabelColor(colors.muted);
        axis->setLabelPadding(3);
        axis->setPadding(1);
        // With the usual format, a name such as "1e5" would be set as a power of ten.
        axis->setNumberFormat("g");
        axis->setNumberPrecision(10);
        axis->grid()->setPen(QPen(faded(colors.border, 110)));
        axis->grid()->setZeroLinePen(QPen(colors.border));
    }
    placeAxis()->grid()->setVisible(hasNumberedPlaces(m_chart));
    placeAxis()->setRangeReversed(lies());
    axisRect()->setMinimumMargins({4, m_chart.present && !lies() ? 17 : 8, 14, 4});
    // A line at 0 or 100 is on the frame, which must not hide it.
    moveLayer(layer("axes"), layer("main"), limBelow);
}

void ChartPlot::addBars()
{
    QCPBars* below = nullptr;
    const std::vector<std::vector<ChartPoint>> lists = pointsBySeries(m_chart);
    std::vector<QCPBars*> stack;
    stack.reserve(lists.size());
    for (std::size_t series = 0; series < lists.size(); ++series) {
        QCPBars* bars = stack.emplace_back(new QCPBars(placeAxis(), valueAxis()));
        bars->setWidth(barThickness);
        bars->setPen(Qt::NoPen);
        bars->setBrush(QColor(colorOfSeries(m_chart, series)));
        bars->setStackingGap(0);
        bars->setAntialiased(false);
        for (const ChartPoint point : lists[series])
            bars->addData(positionOfPlace(m_chart, point.place), datumAt(m_chart, point).value);
        bars->moveAbove(std::exchange(below, bars));
        addToKey(*bars, lists[series].empty() ? std::string() : m_chart.series[series].name);
    }
    for (std::size_t series = 0; series < lists.size(); ++series)
        addIntervals(*stack[series], lists[series]);
}

void ChartPlot::addIntervals(QCPBars& bars, const std::vector<ChartPoint>& points)
{
    auto* whiskers = new QCPErrorBars(placeAxis(), valueAxis());
    whiskers->setPen(QPen(themeColors().text, 1));
    whiskers->setWhiskerWidth(7);
    whiskers->setSymbolGap(0);
    whiskers->setDataPlottable(&bars);
    for (const ChartPoint point : points) {
        const Datum& datum = datumAt(m_chart, point);
        const auto [low, high] = datum.interval.value_or(std::pair(qQNaN(), qQNaN()));
        whiskers->addData(datum.value - low, high - datum.value);
    }
}

void ChartPlot::addLines()
{
    const std::vector<std::vector<ChartPoint>> lists = pointsBySeries(m_chart);
    for (std::size_t series = 0; series < lists.size(); ++series)
        addBand(lists[series], faded(colorOfSeries(m_chart, series), lists.size() > 1 ? 35 : 70));
    for (std::size_t series = 0; series < lists.size(); ++series) {
        const QColor color(colorOfSeries(m_chart, series));
        QCPGraph* line = addGraph();
        line->setPen(QPen(color, 2));
        line->setAdaptiveSampling(false);
        const std::size_t count = lists[series].size();
        if (count == 1 || (m_chart.kind == Chart::Kind::Curve && count <= mostDottedPoints))
            line->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, color, 6));
        for (const ChartPoint point : lists[series])
            line->addData(positionOfPlace(m_chart, point.place), datumAt(m_chart, point).value);
        addToKey(*line, m_chart.series[series].name);
    }
}

void ChartPlot::addBand(const std::vector<ChartPoint>& points, QColor color)
{
    if (std::ranges::none_of(points, [&](ChartPoint point) { return datumAt(m_chart, point).interval.has_value(); }))
        return;
    QCPGraph* lower = addGraph();
    QCPGraph* upper = addGraph();
    for (const ChartPoint point : points) {
        const Datum& datum = datumAt(m_chart, point);
        const auto [low, high] = datum.interval.value_or(std::pair(datum.value, datum.value));
        const double position = positionOfPlace(m_chart, point.place);
        lower->addData(position, low);
        upper->addData(position, high);
        // A band needs two points to have a width.
        if (points.size() == 1)
            addRule({position, low}, {position, high}, QPen(color, 10, Qt::SolidLine, Qt::FlatCap));
    }
    lower->setPen(Qt::NoPen);
    upper->setPen(Qt::NoPen);
    upper->setBrush(color);
    upper->setChannelFillGraph(lower);
}

void ChartPlot::addRule(QPointF from, QPointF to, const QPen& pen)
{
    auto* rule = new QCPItemLine(this);
    rule->start->setCoords(from);
    rule->end->setCoords(to);
    rule->setPen(pen);
}

void ChartPlot::addExpected()
{
    const std::optional<std::pair<double, double>> range = shadedRangeOf(m_chart);
    if (!range)
        return;
    const QCPRange places = placeAxis()->range();
    const QPen edge(faded(themeColors().good, 170), 1);
    const QColor fill = faded(themeColors().good, 45);
    auto* shade = new QCPItemRect(this);
    shade->setLayer("grid");
    shade->topLeft->setCoords(coordsOf(places.lower, range->second));
    shade->bottomRight->setCoords(coordsOf(places.upper, range->first));
    shade->setPen(Qt::NoPen);
    shade->setBrush(fill);
    for (const double end : {m_chart.expected.value().first, m_chart.expected.value().second})
        if (std::isfinite(end))
            addRule(coordsOf(places.lower, end), coordsOf(places.upper, end), edge);
    // Only what has data can be in the key, so an empty series stands in for each mark.
    auto* sample = new QCPBars(placeAxis(), valueAxis());
    sample->setPen(edge);
    sample->setBrush(fill);
    addToKey(*sample, expectedLabel(m_chart));
}

void ChartPlot::addTarget()
{
    if (!m_chart.target)
        return;
    const QCPRange places = placeAxis()->range();
    const QPen pen(themeColors().accent, 1.5, Qt::DashLine);
    addRule(coordsOf(places.lower, *m_chart.target), coordsOf(places.upper, *m_chart.target), pen);
    QCPGraph* sample = addGraph();
    sample->setPen(pen);
    addToKey(*sample, targetLabel(m_chart));
}

void ChartPlot::addPresent()
{
    if (!m_chart.present)
        return;
    const QCPRange values = valueAxis()->range();
    const QPointF end = coordsOf(*m_chart.present, values.upper);
    addRule(coordsOf(*m_chart.present, values.lower), end, QPen(themeColors().text, 1, Qt::DotLine));
    const QCPRange places = placeAxis()->range();
    const double share = (*m_chart.present - places.lower) / places.size();
    Qt::Alignment across = share < 0.1 ? Qt::AlignLeft : Qt::AlignHCenter;
    if (share > 0.9 || lies())
        across = Qt::AlignRight;
    auto* label = new QCPItemText(this);
    label->setClipToAxisRect(false);
    label->position->setCoords(end);
    label->setPositionAlignment(across | Qt::AlignBottom);
    label->setText(toQt(presentLabel(m_chart)));
    label->setFont(m_font);
    label->setColor(themeColors().text);
    label->setPadding({0, 0, 0, 1});
}

void ChartPlot::addToKey(QCPAbstractPlottable& drawn, const std::string& name)
{
    if (!name.empty())
        m_keyed.emplace_back(&drawn, toQt(name).simplified());
}

void ChartPlot::placeKey()
{
    if (m_keyed.empty())
        return;
    legend->setVisible(true);
    legend->setBrush(Qt::NoBrush);
    legend->setBorderPen(Qt::NoPen);
    legend->setFont(m_font);
    legend->setTextColor(themeColors().text);
    legend->setIconSize(keyIconWidth, 11);
    legend->setIconTextPadding(5);
    legend->setMargins({});
    legend->setRowSpacing(2);
    legend->setColumnSpacing(12);
    for (const auto& [drawn, name] : m_keyed)
        drawn->addToLegend();
    // An inset keeps the key at its own width, where a cell would spread it out.
    auto* shelf = new QCPLayoutInset;
    plotLayout()->addElement(1, 0, shelf);
    shelf->addElement(legend, Qt::AlignHCenter | Qt::AlignVCenter);
    plotLayout()->setRowSpacing(0);
}

QString ChartPlot::elided(const QString& text, int room) const
{
    return QFontMetrics(m_font).elidedText(text.simplified(), Qt::ElideMiddle, room);
}

int ChartPlot::keyColumnsFor(int width) const
{
    const QFontMetrics metrics(m_font);
    for (std::size_t columns = m_keyed.size(); columns > 1; --columns) {
        std::vector<int> widths(columns);
        for (std::size_t entry = 0; entry < m_keyed.size(); ++entry) {
            const int name = std::min(keyLongestName, metrics.horizontalAdvance(m_keyed[entry].second));
            widths[entry % columns] = std::max(widths[entry % columns], name + keyEntryMargin);
        }
        if (std::reduce(widths.begin(), widths.end()) <= width)
            return static_cast<int>(columns);
    }
    return 1;
}

int ChartPlot::heightForWidth(int width) const
{
    const int columns = keyColumnsFor(width);
    const int key = keyRowHeight * ((static_cast<int>(m_keyed.size()) + columns - 1) / columns);
    if (lies())
        return 46 + 22 * static_cast<int>(placeCountOf(m_chart)) + key;
    return std::clamp(width * 2 / 5, 190, 290) + key;
}

void ChartPlot::fitKey()
{
    if (m_keyed.empty())
        return;
    for (const auto& [drawn, name] : m_keyed)
        drawn->setName(elided(name, std::min(keyLongestName, width() - keyEntryMargin)));
    legend->setWrap(keyColumnsFor(width()));
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    QCPLayoutElement* shelf = plotLayout()->element(1, 0);
    shelf->setMinimumSize(0, keyRowHeight * legend->rowCount());
    shelf->setMaximumSize(QWIDGETSIZE_MAX, keyRowHeight * legend->rowCount());
}

// Short labels that would touch are thinned out, as numbers can be. Names are shortened instead.
QSharedPointer<QCPAxisTicker> ChartPlot::labelTicker() const
{
    constexpr int widestNumber = 48;
    constexpr int gap = 8;
    const QFontMetrics metrics(m_font);
    int widest = 1;
    for (const std::string& label : m_chart.labels)
        widest = std::max(widest, metrics.horizontalAdvance(toQt(label)));
    const int each = std::max(1, (width() - 64) / std::max(1, static_cast<int>(m_chart.labels.size())));
    const int stride = lies() ? 1 : (std::min(widest, widestNumber) + gap + each - 1) / each;
    const int room = lies() ? width() * 45 / 100 : stride * each - gap + 1;
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t place = 0; place < m_chart.labels.size(); place += static_cast<std::size_t>(stride))
        ticker->addTick(static_cast<double>(place), elided(toQt(m_chart.labels[place]), room));
    return ticker;
}

void ChartPlot::fitAxes()
{
    const auto roundTicker = [&](AxisSpan span, const QCPAxis* axis) {
        return QSharedPointer<RoundTicker>::create(span.isWhole, axis == xAxis ? width() / (lies() ? 110 : 70) : 5);
    };
    valueAxis()->setTicker(roundTicker(valueSpanOf(m_chart), valueAxis()));
    if (hasNumberedPlaces(m_chart))
        placeAxis()->setTicker(roundTicker(placeSpanOf(m_chart), placeAxis()));
    else
        placeAxis()->setTicker(labelTicker());
    // A title is centred on its axis, whose length is known only once the labels are.
    xAxis->setLabel(toQt(lies() ? m_chart.valueTitle : m_chart.placeTitle).simplified());
    yAxis->setLabel(lies() ? QString() : toQt(m_chart.valueTitle).simplified());
    setViewport(rect());
    updateLayout();
    xAxis->setLabel(elided(xAxis->label(), axisRect()->width() + 2 * axisRect()->margins().right()));
    yAxis->setLabel(elided(yAxis->label(), axisRect()->height() + 2 * axisRect()->margins().top()));
}

void ChartPlot::resizeEvent(QResizeEvent* event)
{
    m_outline->setVisible(false);
    fitKey();
    fitAxes();
    QCustomPlot::resizeEvent(event);
}

void ChartPlot::paintEvent(QPaintEvent* event)
{
    // The window may be on another screen than the one that the plot was made for.
    if (!qFuzzyCompare(bufferDevicePixelRatio(), devicePixelRatioF())) {
        setBufferDevicePixelRatio(devicePixelRatioF());
        replot(rpQueuedRefresh);
    }
    QCustomPlot::paintEvent(event);
}

} // namespace sandtable
