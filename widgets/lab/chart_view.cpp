#include "widgets/lab/chart_view.h"

#include "core/base/percent.h"
#include "widgets/art/art.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QAreaSeries>
#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QLegendMarker>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace sandtable {
namespace {

QColor colorOf(Hue hue)
{
    if (hue == Hue::Party || hue == Hue::Foes)
        return styleOfSide(hue == Hue::Party ? partySide : foesSide, {}).color;
    return hue == Hue::Neutral ? themeColors().muted : themeColors().accent;
}

// Qt Charts reads every text as markup.
QString plain(std::string_view text)
{
    return toQt(text).toHtmlEscaped();
}

// 1, 2 or 5 times a power of ten, for about this many ticks.
double roundStep(double span, int ticks)
{
    const double rough = std::max(span, 1e-6) / ticks;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    return power * (rough / power <= 1 ? 1 : (rough / power <= 2 ? 2 : (rough / power <= 5 ? 5 : 10)));
}

class ChartView final : public QChartView {
public:
    ChartView(Chart chart, LinkHandler follow)
        : m_data(std::move(chart))
        , m_follow(std::move(follow))
    {
        setRenderHint(QPainter::Antialiasing);
        setFocusPolicy(Qt::NoFocus);
        setMinimumWidth(220);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const bool hasKey = !m_data.series.front().name.empty();
        setFixedHeight((m_data.kind == Chart::Kind::Bars ? 56 + 22 * static_cast<int>(m_data.labels.size()) : 200)
                       + (hasKey ? 26 : 0));
        QChart& drawn = *this->chart();
        drawn.layout()->setContentsMargins(0, 0, 0, 0);
        drawn.setMargins({2, 2, 12, 0});
        drawn.setBackgroundRoundness(0);
        drawn.setBackgroundBrush(themeColors().base);
        drawn.legend()->setVisible(hasKey);
        drawn.legend()->setLabelColor(themeColors().text);
        drawn.legend()->layout()->setContentsMargins(0, 0, 0, 0);
        drawn.legend()->setFont(smallFont());
        // Bars are drawn from the bottom up.
        if (lies()) {
            std::ranges::reverse(m_data.labels);
            for (Series& series : m_data.series)
                std::ranges::reverse(series.data);
        }
        addAxes();
        if (m_data.kind == Chart::Kind::Curve)
            addCurve();
        else
            addBars();
        fitAxes();
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    bool lies() const { return m_data.kind == Chart::Kind::Bars; }

    QFont smallFont() const
    {
        QFont small = font();
        small.setPixelSize(11);
        return small;
    }

    void addAxes()
    {
        if (m_data.kind == Chart::Kind::Curve) {
            m_places = new QValueAxis;
        } else {
            auto* categories = new QBarCategoryAxis;
            // An axis drops a label that repeats, so each gets its own number of zero-width spaces.
            for (const std::string& label : m_data.labels)
                categories->append(plain(label) + QString(categories->count(), QChar(0x200B)));
            categories->setTruncateLabels(lies());
            m_places = categories;
            m_places->setGridLineVisible(false);
        }
        for (const auto& [axis, title] : {std::pair(m_places, m_data.placeTitle),
                                          std::pair<QAbstractAxis*, std::string>(m_values, m_data.valueTitle)}) {
            axis->setTitleText(plain(title));
            axis->setTitleVisible(!title.empty());
            axis->setTitleFont(smallFont());
            axis->setTitleBrush(themeColors().muted);
            axis->setLabelsFont(smallFont());
            axis->setLabelsColor(themeColors().text);
            axis->setLinePenColor(themeColors().border);
            axis->setGridLineColor(themeColors().border);
            chart()->addAxis(axis, (axis == m_places) == lies() ? Qt::AlignLeft : Qt::AlignBottom);
        }
    }

    static void fit(QValueAxis& axis, double low, double high, int ticks)
    {
        axis.setRange(low, high);
        axis.setTickType(QValueAxis::TicksDynamic);
        axis.setTickAnchor(0);
        axis.setTickInterval(roundStep(high - low, ticks));
        axis.setLabelFormat("%g");
    }

    void fitAxes()
    {
        double low = 0;
        double high = 0;
        for (std::size_t place = 0; place < m_data.series.front().data.size(); ++place) {
            double sum = 0;
            for (const Series& series : m_data.series) {
                const Datum& datum = series.data[place];
                sum += datum.value;
                low = std::min({low, sum, datum.interval ? datum.interval->first : 0});
                high = std::max({high, sum, datum.interval ? datum.interval->second : 0});
            }
        }
        fit(*m_values, m_data.isPercentage ? 0 : low * 1.05,
            m_data.isPercentage ? 100 : std::max(high * 1.05, low < 0 ? 0.0 : 1.0), low < 0 ? 8 : 5);
        if (auto* axis = qobject_cast<QValueAxis*>(m_places)) {
            const auto [least, most] = std::ranges::minmax(m_data.places);
            const double margin = most > least ? (most - least) / 50 : 1;
            fit(*axis, least - margin, most + margin, 8);
        }
    }

    template <typename AnySeries>
    AnySeries* add(AnySeries* series, bool isInTheKey = false)
    {
        chart()->addSeries(series);
        series->attachAxis(m_places);
        series->attachAxis(m_values);
        for (QLegendMarker* marker : chart()->legend()->markers(series))
            marker->setVisible(isInTheKey);
        return series;
    }

    void addLine(const QList<QPointF>& points, const QPen& pen)
    {
        auto* line = new QLineSeries;
        line->append(points);
        add(line)->setPen(pen);
    }

    void showTip(bool isOver, const QString& place, const Datum& datum)
    {
        QString text = QString("%1: %2").arg(place).arg(std::round(datum.value * 10) / 10);
        if (datum.interval)
            text = QChartView::tr("%1: %2 (%3 to %4)")
                       .arg(place, toQt(percentFigure(datum.value, 1)), toQt(percentFigure(datum.interval->first, 1)),
                            toQt(percentFigure(datum.interval->second, 1)));
        viewport()->setCursor(isOver && datum.link ? Qt::PointingHandCursor : Qt::ArrowCursor);
        QToolTip::showText(QCursor::pos(), isOver ? plainTooltip(text) : QString(), this);
    }

    void choose(const Datum& datum) const
    {
        if (datum.link)
            m_follow(*datum.link);
    }

    void addBars()
    {
        QAbstractBarSeries* bars =
            lies() ? static_cast<QAbstractBarSeries*>(new QHorizontalStackedBarSeries) : new QStackedBarSeries;
        bars->setBarWidth(lies() ? 0.7 : 0.9);
        for (const Series& series : m_data.series) {
            auto* set = new QBarSet(plain(series.name));
            for (const Datum& datum : series.data)
                set->append(datum.value);
            set->setColor(colorOf(series.hue));
            set->setBorderColor(Qt::transparent);
            bars->append(set);
            connect(set, &QBarSet::clicked, this,
                    [this, &series](int place) { choose(series.data[static_cast<std::size_t>(place)]); });
            connect(set, &QBarSet::hovered, this, [this, &series](bool isOver, int place) {
                showTip(isOver, toQt(m_data.labels[static_cast<std::size_t>(place)]),
                        series.data[static_cast<std::size_t>(place)]);
            });
        }
        add(bars, true);
        for (const Series& series : m_data.series) {
            for (std::size_t place = 0; place < series.data.size(); ++place) {
                if (!series.data[place].interval)
                    continue;
                const auto [low, high] = series.data[place].interval.value();
                const auto y = static_cast<double>(place);
                addLine({{low, y - 0.2}, {low, y + 0.2}, {low, y}, {high, y}, {high, y - 0.2}, {high, y + 0.2}},
                        QPen(themeColors().text, 1.2));
            }
        }
    }

    void addCurve()
    {
        const Series& series = m_data.series.front();
        auto* band = new QAreaSeries;
        band->setUpperSeries(new QLineSeries(band));
        band->setLowerSeries(new QLineSeries(band));
        auto* dots = new QScatterSeries;
        for (std::size_t place = 0; place < series.data.size(); ++place) {
            const Datum& datum = series.data[place];
            const auto [low, high] = datum.interval.value_or(std::pair(datum.value, datum.value));
            band->lowerSeries()->append(m_data.places[place], low);
            band->upperSeries()->append(m_data.places[place], high);
            dots->append(m_data.places[place], datum.value);
        }
        QColor color = colorOf(series.hue);
        add(band)->setPen(Qt::NoPen);
        addLine(dots->points(), QPen(color, 2));
        if (const auto [least, most] = std::ranges::minmax(m_data.places); m_data.target)
            addLine({{least, *m_data.target}, {most, *m_data.target}}, QPen(themeColors().accent, 1, Qt::DashLine));
        add(dots)->setColor(color);
        dots->setBorderColor(themeColors().base);
        dots->setMarkerSize(series.data.size() > 40 ? 5 : 9);
        color.setAlpha(70);
        band->setBrush(color);

        const auto datumAt = [this, &series](QPointF point) -> const Datum& {
            const auto nearest =
                std::ranges::min_element(m_data.places, {}, [&](double place) { return std::abs(place - point.x()); });
            return series.data[static_cast<std::size_t>(nearest - m_data.places.begin())];
        };
        connect(dots, &QScatterSeries::clicked, this, [=, this](QPointF point) { choose(datumAt(point)); });
        connect(dots, &QScatterSeries::hovered, this,
                [=, this](QPointF point, bool isOver) { showTip(isOver, QString::number(point.x()), datumAt(point)); });
    }

    Chart m_data;
    LinkHandler m_follow;
    QAbstractAxis* m_places = nullptr;
    QValueAxis* m_values = new QValueAxis;
};

} // namespace

QWidget* makeChartView(const Chart& chart, const LinkHandler& follow)
{
    return new ChartView(chart, follow);
}

} // namespace sandtable
