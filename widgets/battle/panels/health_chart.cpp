#include "widgets/battle/panels/health_chart.h"

#include "widgets/art/conversions.h"
#include "widgets/look/theme.h"

#include <algorithm>
#include <functional>

namespace sandtable {
namespace {

// Neither end is claimed for what is only nearly sure.
QString roughPercent(double chance)
{
    const int percent = qRound(100 * chance);
    if (percent > 0 && percent < 100)
        return QString("%1%").arg(percent);
    return percent == 0 ? "<1%" : ">99%";
}

struct Bar {
    int least = 0;
    int greatest = 0;
    double chance = 0;
};

std::vector<Bar> likeliestFirst(const std::map<int, double>& chances, const std::function<int(int)>& columnOf)
{
    std::vector<Bar> bars;
    for (const auto& [health, chance] : chances) {
        if (bars.empty() || columnOf(bars.back().least) != columnOf(health))
            bars.push_back({health});
        bars.back().greatest = health;
        bars.back().chance += chance;
    }
    std::ranges::sort(bars, {}, [](const Bar& bar) { return std::pair(-bar.chance, bar.least); });
    return bars;
}

QColor colorOf(const Bar& bar, int healthNow)
{
    const ThemeColors& colors = themeColors();
    if (bar.least == 0)
        return colors.bad;
    return bar.greatest < healthNow ? colors.warning : (bar.least > healthNow ? colors.good : colors.muted);
}

} // namespace

void HealthChart::draw(QPainter& painter, const QRect& bounds) const
{
    constexpr int narrowestBar = 4;
    constexpr qreal widestBar = 16;
    const ThemeColors& colors = themeColors();
    const int line = painter.fontMetrics().height() - 2;
    const bool isSure = chances.size() == 1;
    const QRectF plot = bounds.adjusted(0, isSure ? 3 : line, 0, -line);
    // Column 0 is the knock-out's alone. Each of the others holds a run of amounts.
    const int top = std::max({1, most, chances.rbegin()->first});
    const int run = (top - 1) / std::max(1, bounds.width() / narrowestBar - 1) + 1;
    const auto columnOf = [&](int health) { return health == 0 ? 0 : (health - 1) / run + 1; };
    const qreal pitch = plot.width() / (columnOf(top) + 1);
    const auto middleOf = [&](int column) { return plot.left() + (column + 0.5) * pitch; };

    const std::vector<Bar> bars = likeliestFirst(chances, columnOf);

    std::vector<QRectF> taken;
    const auto roomFor = [&](const QString& text, int column, qreal y) {
        const qreal width = painter.fontMetrics().horizontalAdvance(text) + 1;
        const QRectF rect(std::max(plot.left(), std::min(middleOf(column) - width / 2, plot.right() - width)), y, width,
                          line);
        const auto isInTheWay = [&](const QRectF& other) { return other.intersects(rect.adjusted(-3, 0, 3, 0)); };
        return std::ranges::any_of(taken, isInTheWay) ? QRectF() : rect;
    };
    const auto write = [&](const QString& text, const QRectF& rect, const QColor& color) {
        painter.setPen(color);
        painter.drawText(taken.emplace_back(rect), Qt::AlignCenter | Qt::TextDontClip, text);
    };
    painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), colors.border);
    for (const Bar& bar : bars) {
        const int column = columnOf(bar.least);
        const qreal width = std::min(widestBar, pitch - 1);
        const qreal height = std::max(1.0, plot.height() * bar.chance / bars.front().chance);
        painter.fillRect(QRectF(middleOf(column) - width / 2, plot.bottom() - height, width, height),
                         colorOf(bar, now));
        QString amount =
            bar.least == bar.greatest ? QString::number(bar.least) : QString("%1-%2").arg(bar.least).arg(bar.greatest);
        if (column == 0)
            amount = tr("KO");
        const QString chance = bars.size() == 1 ? QString() : roughPercent(bar.chance);
        const QRectF above = roomFor(chance, column, bounds.top());
        const QRectF below = roomFor(amount, column, plot.bottom() + 1);
        if (below.isNull())
            continue;
        if (!above.isNull())
            write(chance, above, colors.text);
        write(amount, below, column == 0 ? colors.bad : colors.text);
    }
    for (const auto& [text, column] : {std::pair(tr("KO"), 0), std::pair(QString::number(top), columnOf(top))})
        if (const QRectF rect = roomFor(text, column, plot.bottom() + 1); !rect.isNull())
            write(text, rect, colors.muted);
}

} // namespace sandtable
